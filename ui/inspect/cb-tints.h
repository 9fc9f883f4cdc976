/* The colours that the inspecting panels give meanings to. They are from Okabe and Ito's set, which
 * colour-blind eyes can tell apart, and are laid thinly over a light or a dark ground. */
#pragma once

#define CB_TINT_READ 0x56B4E9
#define CB_TINT_WRITE 0xE69F00
#define CB_TINT_ACTIVE 0x009E73
#define CB_TINT_WAITING 0xCC79A7
#define CB_TINT_WRONG 0xD55E00
