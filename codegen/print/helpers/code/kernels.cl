/* What CUDA gives to device code, in OpenCL C. */

// For: double double2 as_double
#ifndef cl_khr_fp64
#error This device has no doubles.
#endif
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// For: atom_add atom_sub atom_xchg atom_cmpxchg
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

// For: atom_min atom_max atom_and atom_or atom_xor
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

float cb_saturate(float x) { return fmin(fmax(x, 0.0f), 1.0f); }

int cb_first_set_bit(int x) { return 32 - clz((uint)x & -(uint)x); }

uint cb_reverse_bits(uint x) {
    uint reversed = 0;
    for (int i = 0; i < 32; i++) {
        reversed = reversed << 1 | (x >> i & 1);
    }
    return reversed;
}

// Tries until no other work-item has changed the value in the meantime.
T cb_atomic_add_T(volatile SPACE T *target, T value) {
    volatile SPACE uint *bits = (volatile SPACE uint *)target;
    uint seen = *bits, expected;
    do {
        expected = seen;
        seen = atomic_cmpxchg(bits, expected, as_uint(as_float(expected) + value));
    } while (seen != expected);
    return as_float(seen);
}

// Tries until no other work-item has changed the value in the meantime.
T cb_atom_add_T(volatile SPACE T *target, T value) {
    volatile SPACE ulong *bits = (volatile SPACE ulong *)target;
    ulong seen = *bits, expected;
    do {
        expected = seen;
        seen = atom_cmpxchg(bits, expected, as_ulong(as_double(expected) + value));
    } while (seen != expected);
    return as_double(seen);
}

// Counts up to the limit, and then starts again from zero.
T cb_atomic_inc_T(volatile SPACE T *target, T limit) {
    T seen = *target, expected;
    do {
        expected = seen;
        seen = atomic_cmpxchg(target, expected, expected >= limit ? 0 : expected + 1);
    } while (seen != expected);
    return seen;
}

// Counts down to zero, and then starts again from the limit.
T cb_atomic_dec_T(volatile SPACE T *target, T limit) {
    T seen = *target, expected;
    do {
        expected = seen;
        seen = atomic_cmpxchg(target, expected, seen == 0 || seen > limit ? limit : seen - 1);
    } while (seen != expected);
    return seen;
}

// A barrier that tells each work-item how many of its group voted yes.
int cb_barrier_count(bool vote, volatile __local int *votes) {
    if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0) {
        *votes = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    atomic_add(votes, (int)vote);
    barrier(CLK_LOCAL_MEM_FENCE);
    int count = *votes;
    barrier(CLK_LOCAL_MEM_FENCE);
    return count;
}

int cb_barrier_and(bool vote, __local int *votes) { return cb_barrier_count(!vote, votes) == 0; }

int cb_barrier_or(bool vote, __local int *votes) { return cb_barrier_count(vote, votes) != 0; }

// A work-item cannot stop the program, so it leaves a mark for the host to find.
void cb_assert(bool holds, __global int *failed, int mark) {
    if (!holds) {
        atomic_cmpxchg(failed, 0, mark);
    }
}

SPACE void *cb_memcpy_T(SPACE void *to, T const void *from, ulong bytes) {
    for (ulong i = 0; i < bytes; i++) {
        ((SPACE uchar *)to)[i] = ((T const uchar *)from)[i];
    }
    return to;
}

SPACE void *cb_memset_T(SPACE void *to, int value, ulong bytes) {
    for (ulong i = 0; i < bytes; i++) {
        ((SPACE T *)to)[i] = value;
    }
    return to;
}
