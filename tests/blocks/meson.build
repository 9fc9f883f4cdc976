subdir('core')
subdir('edit')
subdir('import')
