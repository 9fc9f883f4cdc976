/* Three cells: what to do, the source, and the commands. */
#include "codegen/print/cb-notebook.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#define SOURCE_CELL "%%writefile program.cu\n"
/* A hosted GPU is often older than its toolkit's default, so the code is built for the one there.
 */
#define COMMAND_CELL "!nvcc -O2 -arch=native -o program program.cu && ./program"

#define NOTEBOOK                                                                                   \
  "{'nbformat': <4>, 'nbformat_minor': <4>, 'metadata': <{'accelerator': <'GPU'>,"                 \
  " 'kernelspec': <{'name': 'python3', 'display_name': 'Python 3', 'language': 'python'}>}>,"      \
  " 'cells': <[%v, %v, %v]>}"

static GVariant *lines_of(const char *text) {
  g_auto(GStrv) lines = g_regex_split_simple("(?<=\n)(?=.)", text, G_REGEX_DOTALL, 0);
  return g_variant_new_strv((const char *const *)lines, -1);
}

static GVariant *markdown_cell(const char *text) {
  return g_variant_new_parsed("{'cell_type': <'markdown'>, 'metadata': <@a{sv} {}>, 'source': %v}",
                              lines_of(text));
}

static GVariant *code_cell(const char *text) {
  return g_variant_new_parsed("{'cell_type': <'code'>, 'metadata': <@a{sv} {}>, 'source': %v,"
                              " 'execution_count': <@mi nothing>, 'outputs': <@av []>}",
                              lines_of(text));
}

char *cb_notebook_wrap(const char *cuda) {
  const char *advice = _("This CUDA program needs an NVIDIA GPU. In Colab, choose one under "
                         "*Runtime > Change runtime type*, then choose *Runtime > Run all*.");
  g_autofree char *source = g_strconcat(SOURCE_CELL, cuda, NULL);
  g_autoptr(GVariant) notebook = g_variant_ref_sink(g_variant_new_parsed(
      NOTEBOOK, markdown_cell(advice), code_cell(source), code_cell(COMMAND_CELL)));
  g_autoptr(JsonNode) root = json_gvariant_serialize(notebook);
  g_autofree char *json = json_to_string(root, TRUE);
  return g_strconcat(json, "\n", NULL);
}
