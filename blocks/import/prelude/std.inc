// The light parts of C++'s library.
#pragma once

// cout remembers how to write real numbers. A program that changes this keeps it here.
int cout_precision = 6;
char cout_notation = 'g';

inline void cout_real(int width, double number) {
  if (cout_notation == 'f')
    printf("%*.*f", width, cout_precision, number);
  else if (cout_notation == 'e')
    printf("%*.*e", width, cout_precision, number);
  else
    printf("%*.*g", width, cout_precision, number);
}

namespace std {

CB_USING_BUILTINS
using ::clock_t, ::size_t, ::time_t, ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::uint8_t,
    ::uint16_t, ::uint32_t, ::uint64_t, ::labs, ::llabs, ::sqrtf, ::fabsf, ::expf, ::powf;

template <class T> CB_BOTH CB_BLOCK(swap) void swap(T &, T &);

inline int stoi(const char *text) { return atoi(text); }
inline long stol(const char *text) { return atol(text); }
inline float stof(const char *text) { return atof(text); }
inline double stod(const char *text) { return atof(text); }

template <class T> struct numeric_limits;
#define CB_LIMITS(T, low, least, most, step)                                                       \
  template <> struct numeric_limits<T> {                                                           \
    CB_BOTH static constexpr T lowest() { return low; }                                            \
    CB_BOTH static constexpr T(min)() { return least; }                                            \
    CB_BOTH static constexpr T(max)() { return most; }                                             \
    CB_BOTH static constexpr T epsilon() { return step; }                                          \
    CB_BOTH static constexpr T infinity() { return step > 0 ? INFINITY : 0; }                      \
  };
CB_LIMITS(int, INT_MIN, INT_MIN, INT_MAX, 0)
CB_LIMITS(unsigned int, 0, 0, UINT_MAX, 0)
CB_LIMITS(float, -FLT_MAX, FLT_MIN, FLT_MAX, FLT_EPSILON)
CB_LIMITS(double, -DBL_MAX, DBL_MIN, DBL_MAX, DBL_EPSILON)

template <class T, class U> void fill(T *first, T *last, U item) {
  size_t count = last - first;
  for (size_t i = 0; i < count; i++)
    first[i] = item;
}

template <class T, class U> void fill_n(T *first, size_t count, U item) {
  size_t i = 0;
  while (i < count)
    first[i++] = item;
}

template <class T, class U> U *copy(T *first, T *last, U *target) {
  for (T *item = first; item < last; item++)
    *target++ = *item;
  return target;
}

template <class T, class U> void iota(T *first, T *last, U next) {
  size_t count = last - first;
  for (size_t i = 0; i < count; i++)
    first[i] = next++;
}

template <class T, class U> U accumulate(T *first, T *last, U sum) {
  for (T *item = first; item < last; item++)
    sum = sum + *item;
  return sum;
}

template <class T, class Maker> void generate(T *first, T *last, Maker make) {
  for (T *item = first; item < last; item++)
    *item = make();
}

template <class T> struct initializer_list {
  const T *items;
  size_t count;
};

// cb-classes.c frees the items where its scope ends, since the parser hides a template's destructor.
template <class T> struct vector {
  static_assert(__is_trivially_copyable(T), "blocks have vectors of numbers and plain structs only");
  T *items;
  size_t count, capacity;

  vector() : items(NULL), count(0), capacity(0) {}
  explicit vector(size_t length) : items((T *)calloc(length, sizeof(T))), count(length), capacity(length) {
    if constexpr (!__is_trivially_constructible(T))
      for (size_t i = 0; i < length; i++)
        items[i] = T();
  }
  vector(size_t length, T item) : items((T *)malloc(length * sizeof(T))), count(length), capacity(length) {
    for (size_t i = 0; i < length; i++)
      items[i] = item;
  }
  vector(const vector &other) : items((T *)malloc(other.count * sizeof(T))), count(other.count), capacity(other.count) {
    for (size_t i = 0; i < count; i++)
      items[i] = other.items[i];
  }
  vector(initializer_list<T>);

  template <class Index> T &operator[](Index i) const { return items[i]; }
  template <class Index> T &at(Index i) const { return items[i]; }
  T *data() const { return items; }
  T *begin() const { return items; }
  T *end() const { return items + count; }
  size_t size() const { return count; }
  bool empty() const { return count == 0; }
  void clear() { count = 0; }

  void reserve(size_t length) {
    if (length > capacity) {
      items = (T *)realloc(items, length * sizeof(T));
      capacity = length;
    }
  }
  void push_back(T item) {
    if (count == capacity)
      reserve(2 * count + 1);
    items[count++] = item;
  }
  void resize(size_t length, T item = T()) {
    reserve(length);
    for (size_t i = count; i < length; i++)
      items[i] = item;
    count = length;
  }
  void operator=(const vector &other) {
    reserve(other.count);
    for (size_t i = 0; i < other.count; i++)
      items[i] = other.items[i];
    count = other.count;
  }
};
template <class T> T *begin(const vector<T> &all) { return all.items; }
template <class T> T *end(const vector<T> &all) { return all.items + all.count; }

// Output. cb-streams.c turns a chain of << into printf.
struct ostream {
  void precision(int digits) { cout_precision = digits; }
  void flush() { fflush(stdout); }
};
extern ostream cout, cerr, clog;
template <class T> ostream &operator<<(ostream &, const T &);

struct manipulator {};
extern manipulator endl, flush, fixed, scientific, defaultfloat;
manipulator setw(int);
manipulator setprecision(int);

template <long long Num, long long Den = 1> struct ratio {
  static constexpr long long num = Num, den = Den;
};
typedef ratio<1, 1000000000> nano;
typedef ratio<1, 1000000> micro;
typedef ratio<1, 1000> milli;

namespace chrono {

constexpr long long gcd(long long a, long long b) { return b == 0 ? a : gcd(b, a % b); }

template <class T, long long Num, long long Den> struct scaled {
  static T of(T count) { return count * Num / Den; }
};
template <class T, long long Den> struct scaled<T, 1, Den> {
  static T of(T count) { return count / Den; }
};
template <class T> struct scaled<T, 1, 1> {
  static T of(T count) { return count; }
};
template <class T, long long Num, long long Den>
using reduced = scaled<T, Num / gcd(Num, Den), Den / gcd(Num, Den)>;

template <class Rep, class Period = ratio<1>> struct duration {
  Rep value;
  duration() = default;
  explicit duration(Rep count) : value(count) {}
  template <class R, class P>
  duration(duration<R, P> other)
      : value(reduced<decltype(R() + Rep()), P::num * Period::den, P::den * Period::num>::of(other.value)) {}
  Rep count() const { return value; }
  static duration zero() { return duration(0); }
  void operator+=(duration other) { value += other.value; }
  duration operator+(duration other) const { return duration(value + other.value); }
  duration operator-(duration other) const { return duration(value - other.value); }
};
typedef duration<long, nano> nanoseconds;
typedef duration<long, micro> microseconds;
typedef duration<long, milli> milliseconds;
typedef duration<long> seconds;

template <class To, class R, class P> To duration_cast(duration<R, P> from) { return To(from); }

struct instant {
  long value;
  instant() = default;
  explicit instant(long count) : value(count) {}
  nanoseconds operator-(instant earlier) const { return nanoseconds(value - earlier.value); }
  nanoseconds time_since_epoch() const { return nanoseconds(value); }
};
template <class...> using time_point = instant;

struct steady_clock {
  typedef instant time_point;
  typedef nanoseconds duration;
  static instant now() { return instant(clock_nanoseconds()); }
};
typedef steady_clock high_resolution_clock, system_clock;

} // namespace chrono
} // namespace std
