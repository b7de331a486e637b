#include "handles.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace forge {
namespace {

void SayNothing(TfLiteContext*, const char*, ...) {}

}  // namespace

std::vector<TfLiteContext*> AllSubgraphs(TfLiteContext* subgraph) {
  // The C ABI has no count. Asking past the end fails, which must not reach the app's log.
  const auto report = std::exchange(subgraph->ReportError, SayNothing);
  std::vector<TfLiteContext*> all;
  for (TfLiteContext* found;
       subgraph->AcquireSubgraphContext(subgraph, all.size(), &found) == kTfLiteOk;) {
    subgraph->ReleaseSubgraphContext(subgraph, all.size());
    all.push_back(found);
  }
  subgraph->ReportError = report;
  return all;
}

void Handles::Watch(TfLiteContext* subgraph) {
  Watched& watched = watched_[subgraph];
  if (watched.count++ > 0) return;
  for (size_t index = 0; index < subgraph->tensors_size; ++index) {
    if (HoldsHandle(subgraph->tensors[index])) watched.tensors.push_back(index);
  }
}

void Handles::Forget(TfLiteContext* subgraph) {
  if (--watched_[subgraph].count == 0) watched_.erase(subgraph);
}

Handles::Handle Handles::Store(tf::Tensor value, TfLiteContext* subgraph,
                               const TfLiteTensor& destination) {
  const auto drop_if_unused = [this](Handle old) { return !IsHeld(old) && values_.erase(old); };
  replaced_.erase(std::remove_if(replaced_.begin(), replaced_.end(), drop_if_unused),
                  replaced_.end());
  Handle& newest = newest_[{subgraph, &destination - subgraph->tensors}];
  if (newest) replaced_.push_back(newest);
  newest = ++last_;
  values_.emplace(newest, std::move(value));
  return newest;
}

const tf::Tensor* Handles::Find(Handle handle) const {
  const auto found = values_.find(handle);
  return found == values_.end() ? nullptr : &found->second;
}

bool Handles::IsHeld(Handle handle) const {
  for (const auto& [subgraph, watched] : watched_) {
    for (int index : watched.tensors) {
      const TfLiteTensor& tensor = subgraph->tensors[index];
      if (tensor.allocation_type == kTfLiteDynamic && tensor.data.raw &&
          tensor.bytes == sizeof handle && memcmp(tensor.data.raw, &handle, sizeof handle) == 0) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace forge
