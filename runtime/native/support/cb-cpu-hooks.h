/* Ends the prelude of a program that runs on the CPU alone. */
#define cb_milliseconds cb_now
