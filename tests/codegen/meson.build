subdir('lower')
subdir('print')
subdir('parallel')
