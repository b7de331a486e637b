#include "device.h"

#include "allocator.h"
#include "tensorflow/core/platform/threadpool_interface.h"

namespace forge {
namespace {

// With one thread, work runs where it is scheduled, and no thread is ever started.
class CallingThread final : public tf::thread::ThreadPoolInterface {
 public:
  void Schedule(std::function<void()> work) override { work(); }
  int NumThreads() const override { return 1; }
  int CurrentThreadId() const override { return -1; }
};

}  // namespace

Device::Device() : DeviceBase(tf::Env::Default()) {
  attributes_.set_name("/job:localhost/replica:0/task:0/device:CPU:0");
  attributes_.set_device_type(tf::DEVICE_CPU);
  SetThreadCount(1);
}

Device::~Device() { ReusingAllocator::Get()->FreeSpareBlocks(); }

tf::Allocator* Device::GetAllocator(tf::AllocatorAttributes) { return ReusingAllocator::Get(); }

void Device::SetThreadCount(int count) {
  count = std::max(count, 1);
  if (count == workers_.num_threads) return;
  static auto* const calling_thread = new CallingThread;
  pool_ = count == 1 ? std::make_unique<tf::thread::ThreadPool>(calling_thread)
                     : std::make_unique<tf::thread::ThreadPool>(env(), "flex", count);
  eigen_ = std::make_unique<Eigen::ThreadPoolDevice>(pool_->AsEigenThreadPool(), count);
  workers_ = {count, pool_.get()};
}

absl::Status Device::MakeTensorFromProto(const tf::TensorProto& proto, tf::AllocatorAttributes,
                                       tf::Tensor* tensor) {
  if (tensor->FromProto(tf::cpu_allocator(), proto)) return absl::OkStatus();
  return tf::errors::InvalidArgument("The model holds a malformed tensor");
}

}  // namespace forge
