/* Where C differs from C++ and from blocks. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define SIDE 3
#define CELLS SIDE * SIDE
#define LOOSE 1 + 2
#define TWICE(x) ((x) * 2)

typedef struct node {
  int value;
  struct node *next; /* or NULL */
} Node;
typedef float Grid[SIDE][SIDE];
enum { LOW = -1, HIGH };

static int time = 5, clock[2];

int max(int a, int b) { return a > b ? a : b; }
static int apply(int (*function)(int, int), int a) { return function(a, 4); }
int plus(int a, int b) { return a + b; }

double trace(int n, double matrix[n][n]) {
  double sum = 0;
  for (int i = 0; i < n; ++i)
    sum += matrix[i][i];
  return sum;
}

int main(int argc, char **argv) {
  int flat[2][2] = {1, 2, 3}, sparse[] = {[2] = 7, 8}, n = argc + 1, i, j;
  Node last = {.next = NULL}, *first = malloc(sizeof *first);
  Grid grid = {{0}};
  double matrix[n][n];
  float third = 1.0f / 3;
  bool done = false;

  *first = (Node){4, &last};
  for (i = 0, j = n; i < n; i++, j--)
    matrix[i][i] = j;
  i = 0, j = 1;
  for (;;)
    if (++i > 2)
      break;
  switch (i) {
  case 1:
  case 3: {
    int inner = LOOSE * 2;
    j = inner;
  } // falls through
  default:
    j++;
  }
  if (!done)
    goto report;
  j = 0;
report:
  printf("%.12f %d %d\n", sqrt(third), abs(-2.75), (int)sizeof('a'));
  printf("%d %d %d %d\n", flat[1][0], sparse[3], first->next->value, j);
  printf("%d %d %g %d\n", TWICE(CELLS), 18 / CELLS, trace(n, matrix), (int)sizeof grid);
  printf("%d %d %d \"%c\t\x41\\\"\n", apply(max, time), apply(plus, LOW), clock[HIGH], '\'');
  free(first);
  return 0;
}
