/* Ends the prelude of host code that the worker will run. */
static inline void cb_check(cudaError_t error) {
  if (error != 0)
    cb_cuda_fail(error, cudaGetErrorString(error));
}
#define CUDA_CHECK(call) cb_check(call)

static inline int cb_attribute(int attribute) {
  int value = 0;
  cudaDeviceGetAttribute(&value, attribute, 0);
  return value;
}

/* It stands here, and not in the worker, because the printer lays the struct out. The numbers are
 * those of the driver's CUdevice_attribute. */
static inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp *device, int index) {
  *device = (cudaDeviceProp){
      .maxThreadsPerBlock = cb_attribute(1),
      .maxThreadsDim = {cb_attribute(2), cb_attribute(3), cb_attribute(4)},
      .maxGridSize = {cb_attribute(5), cb_attribute(6), cb_attribute(7)},
      .sharedMemPerBlock = cb_attribute(8),
      .totalConstMem = cb_attribute(9),
      .warpSize = cb_attribute(10),
      .memPitch = cb_attribute(11),
      .regsPerBlock = cb_attribute(12),
      .textureAlignment = cb_attribute(14),
      .multiProcessorCount = cb_attribute(16),
      .integrated = cb_attribute(18),
      .canMapHostMemory = cb_attribute(19),
      .concurrentKernels = cb_attribute(31),
      .ECCEnabled = cb_attribute(32),
      .pciBusID = cb_attribute(33),
      .pciDeviceID = cb_attribute(34),
      .memoryBusWidth = cb_attribute(37),
      .l2CacheSize = cb_attribute(38),
      .maxThreadsPerMultiProcessor = cb_attribute(39),
      .asyncEngineCount = cb_attribute(40),
      .unifiedAddressing = cb_attribute(41),
      .major = cb_attribute(75),
      .minor = cb_attribute(76),
      .sharedMemPerMultiprocessor = cb_attribute(81),
      .regsPerMultiprocessor = cb_attribute(82),
      .managedMemory = cb_attribute(83),
      .concurrentManagedAccess = cb_attribute(89),
      .cooperativeLaunch = cb_attribute(95),
      .maxBlocksPerMultiProcessor = cb_attribute(106),
  };
  return cb_device_identity(device->name, sizeof device->name, &device->totalGlobalMem, index);
}
