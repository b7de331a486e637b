// The delegate as TFLite's C ABI sees it. It never looks behind TfLiteContext::impl_, so it also
// works in runtimes that we did not build.
#include <cstring>
#include <map>
#include <mutex>
#include <set>

#include "partition.h"
#include "tensorflow/lite/builtin_ops.h"
#include "tflite_forge/flex_delegate.h"

namespace forge {
namespace {

// TFLite's structs grow between versions. A newer runtime must read zeros from its new fields.
template <class Struct>
struct WithRoomToGrow {
  Struct known = {};
  char future[128] = {};
};

class Delegate {
 public:
  // All subgraphs of an interpreter, and no others, have the same CPU backend context.
  std::shared_ptr<Session> SessionFor(TfLiteContext* subgraph) {
    const std::lock_guard<std::mutex> lock(mutex_);
    for (auto entry = sessions_.begin(); entry != sessions_.end();) {
      entry = entry->second.expired() ? sessions_.erase(entry) : std::next(entry);
    }
    auto& shared = sessions_[subgraph->GetExternalContext(subgraph, kTfLiteCpuBackendContext)];
    std::shared_ptr<Session> session = shared.lock();
    if (!session) shared = session = std::make_shared<Session>();
    return session;
  }

  WithRoomToGrow<TfLiteDelegate> c_struct;

 private:
  std::mutex mutex_;
  std::map<TfLiteExternalContext*, std::weak_ptr<Session>> sessions_;
};

TfLiteStatus Report(TfLiteContext* subgraph, const absl::Status& status) {
  if (status.ok()) return kTfLiteOk;
  subgraph->ReportError(subgraph, "%s", std::string(status.message()).c_str());
  return kTfLiteError;
}

Partition& PartitionOf(const TfLiteNode* node) { return *static_cast<Partition*>(node->user_data); }

TfLiteStatus Replace(TfLiteContext* subgraph, const TfLiteIntArray* nodes,
                     TfLiteDelegate* delegate) {
  WithRoomToGrow<TfLiteRegistration> registration;
  registration.known = {
      .init = [](TfLiteContext* subgraph, const char* buffer, size_t) -> void* {
        const auto& params = *reinterpret_cast<const TfLiteDelegateParams*>(buffer);
        auto& owner = *static_cast<Delegate*>(params.delegate->data_);
        return new Partition(subgraph, params, owner.SessionFor(subgraph));
      },
      .free = [](TfLiteContext*, void* partition) { delete static_cast<Partition*>(partition); },
      .prepare = [](TfLiteContext* subgraph,
                    TfLiteNode* node) { return Report(subgraph, PartitionOf(node).Prepare()); },
      .invoke = [](TfLiteContext* subgraph,
                   TfLiteNode* node) { return Report(subgraph, PartitionOf(node).Invoke()); },
      .builtin_code = kTfLiteBuiltinDelegate,
      .custom_name = "TfLiteFlexDelegate",
      .version = 1,
  };
  // The registration is passed by value. On 64-bit ABIs a longer one moves no other argument.
  using Passed = std::conditional_t<sizeof(void*) == 8, decltype(registration), TfLiteRegistration>;
  const auto replace = reinterpret_cast<TfLiteStatus (*)(TfLiteContext*, Passed,
                                                         const TfLiteIntArray*, TfLiteDelegate*)>(
      subgraph->ReplaceNodeSubsetsWithDelegateKernels);
  return replace(subgraph, reinterpret_cast<const Passed&>(registration), nodes, delegate);
}

template <class Visit>
TfLiteStatus ForEachNode(TfLiteContext* subgraph, Visit visit) {
  TfLiteIntArray* plan;
  TF_LITE_ENSURE_STATUS(subgraph->GetExecutionPlan(subgraph, &plan));
  for (int index : Items(plan)) {
    TfLiteNode* node;
    TfLiteRegistration* registration;
    TF_LITE_ENSURE_STATUS(subgraph->GetNodeAndRegistration(subgraph, index, &node, &registration));
    visit(index, *node, *registration);
  }
  return kTfLiteOk;
}

TfLiteStatus TakeFlexNodes(TfLiteContext* subgraph, TfLiteDelegate* delegate) {
  std::vector<int> flex_nodes;
  TF_LITE_ENSURE_STATUS(ForEachNode(subgraph, [&](int index, auto&, auto& registration) {
    if (registration.builtin_code == kTfLiteBuiltinCustom && registration.custom_name &&
        absl::StartsWith(registration.custom_name, "Flex")) {
      flex_nodes.push_back(index);
    }
  }));
  if (flex_nodes.empty()) return kTfLiteOk;
  const std::unique_ptr<TfLiteIntArray, decltype(&free)> nodes(NewIntArray(flex_nodes.size()),
                                                               free);
  std::copy(flex_nodes.begin(), flex_nodes.end(), nodes->data);
  TF_LITE_ENSURE_STATUS(Replace(subgraph, nodes.get(), delegate));

  // A node's init cannot fail, so its failures are reported here, while the model loads.
  std::set<absl::string_view> reported;
  TF_LITE_ENSURE_STATUS(ForEachNode(subgraph, [&](int, auto& node, auto&) {
    if (node.delegate != delegate) return;
    for (const absl::Status& failure : PartitionOf(&node).failures()) {
      if (reported.insert(failure.message()).second) Report(subgraph, failure);
    }
  }));
  return reported.empty() ? kTfLiteOk : kTfLiteError;
}

}  // namespace
}  // namespace forge

TfLiteDelegate* TfLiteFlexDelegateCreate() {
  auto* owner = new forge::Delegate;
  TfLiteDelegate& delegate = owner->c_struct.known;
  delegate.data_ = owner;
  delegate.Prepare = forge::TakeFlexNodes;
  delegate.flags = kTfLiteDelegateFlagsAllowDynamicTensors;
  return &delegate;
}

void TfLiteFlexDelegateDelete(TfLiteDelegate* delegate) {
  if (delegate) delete static_cast<forge::Delegate*>(delegate->data_);
}

TfLiteDelegate* tflite_plugin_create_delegate(const char* const*, const char* const*, size_t,
                                              void (*)(const char*)) {
  return TfLiteFlexDelegateCreate();
}

void tflite_plugin_destroy_delegate(TfLiteDelegate* delegate) {
  TfLiteFlexDelegateDelete(delegate);
}
