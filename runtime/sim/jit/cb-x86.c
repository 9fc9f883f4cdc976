/* Encodes instructions. */
#include "runtime/sim/jit/cb-x86.h"

#include <string.h>
#include <sys/mman.h>

enum { REX = 0x40, REX_W = 8, ESCAPE = 0x0f, WORD_PREFIX = 0x66 };
enum { MODE_OFFSET8 = 0x40, MODE_OFFSET32 = 0x80, MODE_REGISTER = 0xc0 };

void cb_x86_init(CbX86 *x86, guint n_labels) {
  *x86 = (CbX86){g_byte_array_new(),
                 g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint)), n_labels),
                 g_array_new(FALSE, FALSE, sizeof(guint))};
}

void cb_x86_clear(CbX86 *x86) {
  g_byte_array_unref(x86->bytes);
  g_array_unref(x86->labels);
  g_array_unref(x86->jumps);
}

static void put(CbX86 *x86, guint64 value, guint size) {
  value = GUINT64_TO_LE(value);
  g_byte_array_append(x86->bytes, (const guint8 *)&value, size);
}

static void put_operand(CbX86 *x86, guint reg, CbX86Operand operand) {
  gboolean is_near = operand.offset == (gint8)operand.offset;
  if (!operand.in_memory) {
    put(x86, MODE_REGISTER | reg % 8 << 3 | operand.base % 8, 1);
    return;
  }
  /* The form with an index byte fits every base. */
  put(x86, (is_near ? MODE_OFFSET8 : MODE_OFFSET32) | reg % 8 << 3 | RSP, 1);
  put(x86, operand.shift << 6 | operand.index % 8 << 3 | operand.base % 8, 1);
  put(x86, (guint64)operand.offset, is_near ? 1 : 4);
}

void cb_x86_emit(CbX86 *x86, guint opcode, guint size, guint reg, CbX86Operand operand) {
  guint prefix = size == 2 ? WORD_PREFIX : opcode >> 16 & 0xff;
  guint rex = (size == 8 ? REX_W : 0) | reg / 8 << 2 | operand.index / 8 << 1 | operand.base / 8;
  if (prefix != 0)
    put(x86, prefix, 1);
  if (rex != 0)
    put(x86, REX | rex, 1);
  if ((opcode >> 8 & 0xff) == ESCAPE)
    put(x86, ESCAPE, 1);
  put(x86, opcode - (size == 1), 1);
  put_operand(x86, reg | opcode >> 24, operand);
}

void cb_x86_emit_with(CbX86 *x86, guint opcode, guint size, guint reg, CbX86Operand operand,
                      gint32 constant) {
  gboolean is_full = (opcode & 0xffff) == X86_ADD_CONSTANT || opcode == X86_IMUL_CONSTANT;
  cb_x86_emit(x86, opcode, size, reg, operand);
  put(x86, (guint64)constant, is_full ? MIN(size, 4) : 1);
}

void cb_x86_set(CbX86 *x86, CbX86Register reg, guint64 constant) {
  put(x86, REX | REX_W | reg / 8, 1);
  put(x86, 0xb8 + reg % 8, 1);
  put(x86, constant, 8);
}

void cb_x86_return(CbX86 *x86) { put(x86, 0xc3, 1); }

void cb_x86_jump(CbX86 *x86, CbX86Condition condition, guint label) {
  if (condition != X86_ALWAYS)
    put(x86, ESCAPE, 1);
  put(x86, condition == X86_ALWAYS ? 0xe9 : 0x80 + condition, 1);
  g_array_append_val(x86->jumps, x86->bytes->len);
  put(x86, label, 4);
}

guint cb_x86_add_label(CbX86 *x86) {
  return g_array_set_size(x86->labels, x86->labels->len + 1)->len - 1;
}

void cb_x86_label(CbX86 *x86, guint label) {
  g_array_index(x86->labels, guint, label) = x86->bytes->len;
}

guint8 *cb_x86_map(CbX86 *x86) {
  gsize size = x86->bytes->len;
  guint8 *code = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (code == MAP_FAILED)
    return NULL;
  memcpy(code, x86->bytes->data, size);
  for (guint i = 0; i < x86->jumps->len; i++) {
    guint at = g_array_index(x86->jumps, guint, i), label = 0;
    memcpy(&label, code + at, sizeof label);
    guint distance = g_array_index(x86->labels, guint, label) - (at + sizeof distance);
    memcpy(code + at, &distance, sizeof distance);
  }
  if (mprotect(code, size, PROT_READ | PROT_EXEC) == 0)
    return code;
  munmap(code, size);
  return NULL;
}
