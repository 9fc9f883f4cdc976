runtime_sources += files('cb-parcel.c', 'cb-prompts.c', 'cb-remote.c', 'cb-ssh.c')

askpass_script = files('cublocks-askpass')
