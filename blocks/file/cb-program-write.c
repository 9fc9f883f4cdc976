/* Writes a tree as XML with one statement a line, so that a diff shows the statements that
 * changed. The same tree always gives the same bytes. */
#include "blocks/file/cb-file.h"
#include "blocks/file/cb-program-format.h"

typedef struct {
  GString *xml;
  CbWriteFlags flags;
  guint indent;
} Writer;

static gboolean needs_escape(gunichar letter) {
  return letter < ' ' || letter == 0xFFFE || letter == 0xFFFF || letter > 0x10FFFF ||
         (letter >= CB_ESCAPED_BYTE_BASE && letter <= CB_ESCAPED_BYTE_BASE + G_MAXUINT8);
}

static void write_attribute(GString *xml, const char *name, const char *value) {
  g_string_append(g_string_append(g_string_append_c(xml, ' '), name), "=\"");
  for (const char *at = value; *at != '\0';) {
    gunichar letter = g_utf8_get_char_validated(at, -1);
    const char *next = letter <= 0x10FFFF ? g_utf8_next_char(at) : at + 1;
    if (letter == '&' || letter == '<' || letter == '"')
      g_string_append(xml, letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : "&quot;");
    else if (letter == '\n' || letter == '\t' || letter == '\r')
      g_string_append_printf(xml, "&#%u;", letter);
    else if (!needs_escape(letter))
      g_string_append_len(xml, at, next - at);
    else
      for (const char *byte = at; byte < next; byte++)
        g_string_append_printf(xml, "&#x%X;", CB_ESCAPED_BYTE_BASE + (guchar)*byte);
    at = next;
  }
  g_string_append_c(xml, '"');
}

static void write_attributes(Writer *writer, const CbBlock *block) {
  GString *xml = writer->xml;
  for (guint i = 0; i < block->genus->n_connectors; i++)
    if (block->genus->connectors[i].kind == CB_CONNECTOR_FIELD)
      write_attribute(xml, block->genus->connectors[i].name, block->slots[i].text);
  if (block->parent != NULL && cb_block_is(block->parent, CB_OP_PROGRAM))
    g_string_append_printf(xml, " x=\"%d\" y=\"%d\"", block->x, block->y);
  if (writer->flags & CB_WRITE_LINES)
    g_string_append_printf(xml, " line=\"%u\"", block->line);
  if (block->note != NULL)
    write_attribute(xml, "note", block->note);
  if (block->tag != NULL)
    write_attribute(xml, "tag", block->tag);
  for (gsize i = 0; i < G_N_ELEMENTS(cb_saved_flags); i++)
    if (block->flags & cb_saved_flags[i].flag)
      write_attribute(xml, cb_saved_flags[i].attribute, "yes");
}

static void start_line(Writer *writer) {
  g_string_append_c(writer->xml, '\n');
  for (guint i = 0; i < writer->indent; i++)
    g_string_append(writer->xml, "  ");
}

static void write_tag(GString *xml, const char *opening, const char *name) {
  g_string_append_c(g_string_append(g_string_append(xml, opening), name), '>');
}

static void write_block(Writer *writer, const CbBlock *block);

static void write_stack(Writer *writer, const CbSlot *stack) {
  writer->indent++;
  CB_FOR_EACH (statement, stack) {
    start_line(writer);
    write_block(writer, statement);
  }
  writer->indent--;
  start_line(writer);
}

static gboolean is_worth_saving(const CbBlock *block, guint slot) {
  const CbConnector *connector = &block->genus->connectors[slot];
  if (connector->kind != CB_CONNECTOR_SOCKET)
    return block->slots[slot].count > 0 ||
           (cb_block_is(block, CB_OP_UNKNOWN) && connector->kind != CB_CONNECTOR_FIELD);
  const CbBlock *child = block->slots[slot].blocks[0];
  return !cb_block_is_hole(child) || child->tag != NULL || child->note != NULL ||
         (child->flags & CB_BLOCK_LOCKED);
}

static void write_block(Writer *writer, const CbBlock *block) {
  GString *xml = writer->xml;
  g_string_append(g_string_append_c(xml, '<'), block->genus->name);
  write_attributes(writer, block);
  gboolean has_content = FALSE;
  for (guint i = 0; i < block->genus->n_connectors; i++) {
    const CbConnector *connector = &block->genus->connectors[i];
    if (!is_worth_saving(block, i))
      continue;
    write_tag(xml, has_content ? "<" : "><", connector->name);
    has_content = TRUE;
    if (connector->kind == CB_CONNECTOR_STACK) {
      write_stack(writer, &block->slots[i]);
    } else {
      CB_FOR_EACH (child, &block->slots[i])
        write_block(writer, child);
    }
    write_tag(xml, "</", connector->name);
  }
  if (has_content)
    write_tag(xml, "</", block->genus->name);
  else
    g_string_append(xml, "/>");
}

void cb_program_append_xml(GString *xml, const CbBlock *program, CbWriteFlags flags) {
  g_string_append_printf(xml, "<cublocks version=\"%d\"", CB_FORMAT_VERSION);
  if (program->tag != NULL)
    write_attribute(xml, "lab", program->tag);
  g_string_append_c(xml, '>');
  write_stack(&(Writer){.xml = xml, .flags = flags}, cb_block_slot(program, CB_ROLE_BODY));
  g_string_append(xml, "</cublocks>\n");
}

GBytes *cb_program_write(const CbBlock *program, CbWriteFlags flags) {
  GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  cb_program_append_xml(xml, program, flags);
  return g_string_free_to_bytes(xml);
}

gboolean cb_program_save(const CbBlock *program, const char *path, GError **error) {
  g_autoptr(GBytes) bytes = cb_program_write(program, CB_WRITE_PLAIN);
  return cb_file_write(path, bytes, error);
}
