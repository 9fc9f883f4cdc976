/* Builds a tree from XML: an element is a block, its attributes are fields, and its children are
 * slots that hold blocks. */
#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "blocks/file/cb-file.h"
#include "blocks/file/cb-program-format.h"
#include "blocks/file/cb-xml.h"
#include "blocks/tree/cb-walk.h"

/* Far enough for any canvas, and near enough that layout cannot overflow. */
#define MAX_COORDINATE (1 << 24)
#define MAX_UNKNOWN_SLOTS 64

static const char *unescape(const char *text) {
  if (strchr(text, '\xEF') == NULL)
    return g_intern_string(text);
  g_autoptr(GString) bytes = g_string_new(NULL);
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char(at);
    if (letter > CB_ESCAPED_BYTE_BASE && letter <= CB_ESCAPED_BYTE_BASE + G_MAXUINT8)
      g_string_append_c(bytes, (char)(letter - CB_ESCAPED_BYTE_BASE));
    else
      g_string_append_unichar(bytes, letter);
  }
  return g_intern_string(bytes->str);
}

static gint32 read_integer(const char *text, gint32 low, gint32 high) {
  gint64 number = g_ascii_strtoll(text, NULL, 10);
  return (gint32)CLAMP(number, low, high);
}

static void read_block_attribute(CbBlock *block, const char *name, const char *value) {
  if (g_str_equal(name, "x"))
    block->x = read_integer(value, -MAX_COORDINATE, MAX_COORDINATE);
  else if (g_str_equal(name, "y"))
    block->y = read_integer(value, -MAX_COORDINATE, MAX_COORDINATE);
  else if (g_str_equal(name, "line"))
    block->line = (guint32)read_integer(value, 0, G_MAXINT32);
  else if (g_str_equal(name, "note"))
    block->note = unescape(value);
  else if (g_str_equal(name, "tag"))
    block->tag = unescape(value);
  for (gsize i = 0; i < G_N_ELEMENTS(cb_saved_flags); i++)
    if (g_str_equal(name, cb_saved_flags[i].attribute) && g_str_equal(value, "yes"))
      block->flags |= cb_saved_flags[i].flag;
}

static gboolean read_attributes(CbBlock *block, const xmlNode *element, GError **error) {
  for (const xmlAttr *attribute = element->properties; attribute != NULL;
       attribute = attribute->next) {
    const char *name = (const char *)attribute->name;
    int slot = cb_genus_find_slot(block->genus, name);
    if (slot >= 0 && block->genus->connectors[slot].kind == CB_CONNECTOR_FIELD)
      block->slots[slot].text = unescape(cb_xml_value(attribute));
    else if (cb_is_block_attribute(name))
      read_block_attribute(block, name, cb_xml_value(attribute));
    else
      return cb_xml_fail(element, error, _("a “%s” block has no field called “%s”"),
                         block->genus->name, name);
  }
  return TRUE;
}

static CbBlock *read_block(const xmlNode *element, gboolean in_stack, GError **error);

static gboolean read_slot(CbBlock *block, guint slot, const xmlNode *element, GError **error) {
  CbConnectorKind kind = block->genus->connectors[slot].kind;
  if (kind != CB_CONNECTOR_SOCKET)
    cb_block_clear(block, slot);
  else if (xmlChildElementCount((xmlNode *)element) > 1)
    return cb_xml_fail(element, error, _("the socket “%s” holds more than one block"),
                       element->name);
  CB_XML_FOR_EACH (inner, element) {
    CbBlock *child = read_block(inner, kind == CB_CONNECTOR_STACK, error);
    if (child == NULL)
      return FALSE;
    if (kind == CB_CONNECTOR_SOCKET)
      cb_block_free(cb_block_exchange(block, slot, 0, child));
    else
      cb_block_insert(block, slot, block->slots[slot].count, child);
  }
  return TRUE;
}

static gboolean read_slots(CbBlock *block, const xmlNode *element, GError **error) {
  gboolean seen[G_MAXINT8] = {FALSE};
  CB_XML_FOR_EACH (child, element) {
    int slot = cb_genus_find_slot(block->genus, (const char *)child->name);
    if (slot < 0 || block->genus->connectors[slot].kind == CB_CONNECTOR_FIELD || seen[slot])
      return cb_xml_fail(child, error, _("a “%s” block has no place for this “%s”"),
                         block->genus->name, child->name);
    seen[slot] = TRUE;
    if (!read_slot(block, (guint)slot, child, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean has_too_many_slots(const xmlNode *element) {
  gsize slots = xmlChildElementCount((xmlNode *)element);
  for (const xmlAttr *attribute = element->properties; attribute != NULL;
       attribute = attribute->next)
    slots++;
  return slots > MAX_UNKNOWN_SLOTS;
}

static CbBlock *read_block(const xmlNode *element, gboolean in_stack, GError **error) {
  const CbGenus *genus = cb_language_find((const char *)element->name);
  if (genus == NULL && has_too_many_slots(element)) {
    cb_xml_fail(element, error, _("“%s” is not a block"), element->name);
    return NULL;
  }
  g_autoptr(CbBlock) block =
      cb_block_new(genus != NULL ? genus : cb_unknown_genus(element, in_stack));
  block->line = cb_xml_line(element);
  if (!read_attributes(block, element, error))
    return NULL;
  CB_WALK (holes, block)
    holes.block->line = block->line;
  return read_slots(block, element, error) ? g_steal_pointer(&block) : NULL;
}

static gboolean check_version(const xmlNode *element, GError **error) {
  guint64 version = 0;
  if (!cb_xml_is(element, "cublocks") ||
      !g_ascii_string_to_unsigned(cb_xml_attribute(element, "version", ""), 10, 1, G_MAXINT,
                                  &version, NULL))
    return cb_xml_fail(element, error, _("this is XML, but not a cuBlocks program"));
  if (version <= CB_FORMAT_VERSION)
    return TRUE;
  g_set_error(
      error, CB_ERROR, CB_ERROR_VERSION,
      _("%s: saved in format version %d by a newer cuBlocks; this one reads up to version %d"),
      cb_xml_file(element), (int)version, CB_FORMAT_VERSION);
  return FALSE;
}

CbBlock *cb_program_from_xml(const xmlNode *element, GError **error) {
  g_autoptr(CbBlock) program = cb_block_new_named("program");
  if (!check_version(element, error) || !read_slot(program, 0, element, error))
    return NULL;
  const char *lab = cb_xml_attribute(element, "lab", NULL);
  program->tag = lab != NULL ? unescape(lab) : NULL;
  const CbBlock *culprit = NULL;
  if (!cb_block_check_shape(program, &culprit, error)) {
    g_prefix_error(error, "%s:%u: ", cb_xml_file(element), culprit->line);
    return NULL;
  }
  return g_steal_pointer(&program);
}

CbBlock *cb_program_read(const char *name, GBytes *bytes, GError **error) {
  g_autoptr(xmlDoc) document = cb_xml_parse(name, bytes, error);
  return document != NULL ? cb_program_from_xml(xmlDocGetRootElement(document), error) : NULL;
}

CbBlock *cb_program_load(const char *path, GError **error) {
  g_autoptr(GBytes) bytes = cb_file_read(path, error);
  return bytes != NULL ? cb_program_read(path, bytes, error) : NULL;
}
