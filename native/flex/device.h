// The little of a TensorFlow CPU device that kernels use.
#pragma once

#include <memory>

#include "tensorflow/core/framework/device_base.h"
#include "tensorflow/core/platform/threadpool.h"

namespace forge {

namespace tf = ::tensorflow;

class Device final : public tf::DeviceBase {
 public:
  Device();
  ~Device() override;

  void SetThreadCount(int count);

  tf::Allocator* GetAllocator(tf::AllocatorAttributes) override;
  const CpuWorkerThreads* tensorflow_cpu_worker_threads() const override { return &workers_; }
  bool has_eigen_cpu_device() const override { return true; }
  const Eigen::ThreadPoolDevice* eigen_cpu_device() override { return eigen_.get(); }
  const tf::DeviceAttributes& attributes() const override { return attributes_; }
  const std::string& name() const override { return attributes_.name(); }
  absl::Status MakeTensorFromProto(const tf::TensorProto& proto, tf::AllocatorAttributes,
                                 tf::Tensor* tensor) override;

 private:
  tf::DeviceAttributes attributes_;
  std::unique_ptr<tf::thread::ThreadPool> pool_;
  std::unique_ptr<Eigen::ThreadPoolDevice> eigen_;
  CpuWorkerThreads workers_;
};

}  // namespace forge
