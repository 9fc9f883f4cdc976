#include <curand.h> // refused: curand.h
#include <stdio.h>

union Bits { float real; int whole; }; // refused: union
struct Flags { int ready : 1; }; // refused: bit-field
struct Base { int x; };
struct Derived : Base { int y; }; // refused: inheritance
int elsewhere(int);
int sum(int count, ...) { return count; } // refused: fixed number

__global__ void child() {}

__global__ void parent(int *out) {
  asm("exit;"); // refused: assembly
  goto end; // refused: device code
end:
  out[0] = 1;
}

int main() {
  long double precise = 1; // refused: long double
  int cube[2][2][2][2]; // refused: 3 dimensions
  FILE *file = fopen("out.txt", "w"); // refused: fopen
  int a = 0, b = (a++, 2); // refused: comma
  auto add = [a](int x) { return x + a; }; // refused: captures
again:
  if (elsewhere(b)) // refused: not defined
    goto again; // refused: backwards
  try { // refused: exceptions
  } catch (...) {
  }
}
