#include "ui/common/cb-widgets.h"
