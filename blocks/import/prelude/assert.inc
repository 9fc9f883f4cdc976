// assert is a built-in, until the file turns it off.
#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#endif
#ifndef __cplusplus
#define static_assert _Static_assert
#endif
