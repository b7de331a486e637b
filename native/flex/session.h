// The TensorFlow state of one interpreter, shared by all its subgraphs and by nothing else.
#pragma once

#include <functional>

#include "device.h"
#include "handles.h"
#include "tensorflow/core/framework/cancellation.h"
#include "tensorflow/core/framework/resource_mgr.h"

struct TfLiteForgeSubgraphHookV1;

namespace forge {

struct Session {
  Device device;
  tf::ResourceMgr resources;
  tf::ScopedStepContainer step{
      0, [this](const std::string& name) { resources.Cleanup(name).IgnoreError(); }};
  tf::CancellationManager cancellation;
  std::function<void(std::function<void()>)> runner = [](std::function<void()> work) { work(); };
  Handles handles;
  const TfLiteForgeSubgraphHookV1* subgraph_hook = nullptr;  // found on first use
};

// Where this thread is running a kernel. Kernels that call functions read it, because
// TensorFlow's interfaces have no place to pass it down.
struct Caller {
  Session* session = nullptr;
  TfLiteContext* subgraph = nullptr;
};
inline thread_local Caller caller;

}  // namespace forge
