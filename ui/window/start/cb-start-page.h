/* The page that greets the user: a new program, recent files, and the gallery of examples. */
#pragma once

#include <adwaita.h>

#define CB_TYPE_START_PAGE (cb_start_page_get_type())
G_DECLARE_FINAL_TYPE(CbStartPage, cb_start_page, CB, START_PAGE, AdwBin)

GtkWidget *cb_start_page_new(void);
/* Puts more to start from, such as lessons, under the buttons. */
void cb_start_page_add_section(CbStartPage *self, GtkWidget *section);
