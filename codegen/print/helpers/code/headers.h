/* The C library's headers, by the words that need them. */

// For: assert
#include <assert.h>

// For: errno
#include <errno.h>

// For: float.h
#include <float.h>

// For: limits.h
#include <limits.h>

// For: math.h sqrt fabs
#include <math.h>

// For: stdint.h int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t intptr_t
// For: uintptr_t
#include <stdint.h>

// For: stdio.h FILE printf fprintf snprintf sprintf puts putchar fflush stderr
#include <stdio.h>

// For: stdlib.h EXIT_FAILURE exit abort malloc calloc realloc free atoi atol atof strtol rand srand drand48
// For: srand48 abs labs llabs getenv
#include <stdlib.h>

// For: string.h memcpy memmove memset memcmp strlen strcmp strncmp strcpy strncpy strcat
// For: strchr strrchr strstr strerror
#include <string.h>

// For: strncasecmp
#include <strings.h>

// For: mkdir
#include <sys/stat.h>

// For: sys/time.h gettimeofday timeval
#include <sys/time.h>

// For: time.h clock time clock_gettime clock_t time_t timespec
#include <time.h>
