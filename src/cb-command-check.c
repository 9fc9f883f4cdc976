/* cublocks check: says what is wrong with a program, and nothing if all is well. */
#include "src/cb-command.h"
#include "src/cb-summary.h"

CbExit cb_command_check(char **argv) {
  g_auto(CbInput) input = {0};
  g_autoptr(GOptionContext) context =
      cb_options_new(N_("FILE"), N_("Finds the mistakes in a program without running it."), NULL);
  cb_input_add_options(&input, context);
  if (!cb_input_parse(&input, context, argv))
    return CB_EXIT_USAGE;
  CbExit status = cb_input_open(&input);
  if (status != CB_EXIT_FINE)
    return status;
  g_autoptr(CbCompilation) compilation = cb_input_compile(&input, FALSE);
  if (compilation == NULL)
    return CB_EXIT_USAGE;
  if (input.parallelize)
    cb_show_loops(compilation, input.path);
  return cb_show_diagnostics(compilation->diagnostics, input.path) ? CB_EXIT_FINE : CB_EXIT_PROGRAM;
}
