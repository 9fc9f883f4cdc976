#include "ui/common/cb-signals.h"
