// Where a copy, a moved declaration or a left-out value would change what the program prints.
#include <algorithm>
#include <stdio.h>
#include <vector>

int start() { return 4; }
int count = start();
const int twice = count * 2;
const char *format = "%g\n";

void show(double value) { printf(format, value); }

void divide(float *all, int n, const float &by) {
  for (int i = 0; i < n; i++)
    all[i] /= by;
}

int bump(const int &seen) {
  count++;
  return seen;
}

int pass_on(const int &seen) { return bump(seen); }

struct Complex {
  float x, y;
  void operator*=(const Complex &other) {
    x = x * other.x - y * other.y;
    y = x * other.y + y * other.x;
  }
};

void references() {
  float all[3] = {2, 4, 6};
  divide(all, 3, all[0]);
  divide(all, 3, 2.0f);
  show(all[2]);
  show(pass_on(count));
  show(bump(3));
  Complex z = {1, 2};
  z *= z;
  show(z.y);
  for (const float &item : all) {
    all[0] = 7;
    show(item);
  }
  int order[3] = {1, 2, 0};
  std::swap(order[0], order[order[0]]);
  show(order[1]);
}

struct Leaf;
struct Tree {
  Tree *children[2];
  Leaf *leaf;
};
struct Leaf {
  const Tree *owner;
  int weight;
};

void circles() {
  Tree small = {{NULL, NULL}, NULL}, large = {{&small, NULL}, NULL};
  Leaf leaf = {&large, 5};
  small.leaf = &leaf;
  show(leaf.owner->children[0]->leaf->weight);
}

struct Range {
  int low = 4, high = 5;
};
struct Seven {
  int value;
  Seven() : value(7) {}
};
struct Both {
  int tag;
  Range range;
  Seven seven;
};
struct Greeter {
  Greeter() { puts("hello"); }
  ~Greeter() { puts("goodbye"); }
};

void first_values() {
  Greeter greeter;
  Both both = {1, {2}};
  show(both.range.high + both.seven.value);
  std::vector<Range> ranges(2);
  show(ranges[1].low);
  show(twice);
}

int level = 100;
int level_or(int given = level) { return given; }

void names(int which) {
  switch (which) {
  case 0:
    int level;
    break;
  case 1:
    level = 5;
    show(level);
  }
  const int level = 2;
  auto scale = [](int x) { return x * level; };
  show(scale(level_or()));
  {
    enum { which = 9 };
    show(which);
  }
}

int main() {
  references();
  circles();
  first_values();
  names(1);
}
