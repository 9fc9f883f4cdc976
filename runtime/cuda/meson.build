runtime_sources += files('cb-cuda-engine.c', 'cb-gpus.c', 'cb-instant.c')

worker_sources = files(
  'worker/cb-cuda-runtime.c',
  'worker/cb-nvrtc.c',
  'worker/cb-probe.c',
  'worker/cb-worker.c',
  '../native/support/cb-driver.c',
  '../native/support/cb-events.c',
  '../native/support/cb-timing.c',
)
