paint_dep = declare_dependency()
