// As constants, true and false keep their type, and so become condition blocks.
#pragma once
#ifndef __cplusplus
#define bool _Bool
static const _Bool true = 1, false = 0;
#endif
