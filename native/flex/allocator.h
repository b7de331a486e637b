// Keeps large blocks for the next op or call. malloc would return them to the system, which then
// faults each page in again.
#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <vector>

#include "tensorflow/core/framework/allocator.h"
#include "tensorflow/core/platform/mem.h"

namespace forge {

class ReusingAllocator final : public tensorflow::Allocator {
 public:
  // Never destroyed, because a kernel may keep a tensor for as long as it likes.
  static ReusingAllocator* Get() {
    static auto* const allocator = new ReusingAllocator;
    return allocator;
  }

  std::string Name() override { return "cpu"; }

  void* AllocateRaw(size_t alignment, size_t size) override {
    if (alignment > alignof(Block) || size > PTRDIFF_MAX) return nullptr;
    Block* block = size < kLarge ? NewBlock(size) : TakeLarge(size);
    return block ? block + 1 : nullptr;
  }

  void DeallocateRaw(void* data) override {
    if (!data) return;
    Block* block = static_cast<Block*>(data) - 1;
    if (block->size < kLarge) return tensorflow::port::AlignedFree(block);
    const std::lock_guard<std::mutex> lock(mutex_);
    used_bytes_ -= block->size;
    spare_bytes_ += block->size;
    spare_.push_back(block);
    // Inputs of ever-changing sizes must not pile blocks up.
    while (spare_.size() > kMostSpareBlocks || spare_bytes_ / 2 > most_used_bytes_) FreeOldest();
  }

  void FreeSpareBlocks() {
    const std::lock_guard<std::mutex> lock(mutex_);
    while (!spare_.empty()) FreeOldest();
    most_used_bytes_ = used_bytes_;
  }

 private:
  static constexpr size_t kLarge = 64 << 10;
  static constexpr size_t kMostSpareBlocks = 32;

  // The data follows it.
  struct alignas(kAllocatorAlignment) Block {
    size_t size;
  };

  static Block* NewBlock(size_t size) {
    void* memory = tensorflow::port::AlignedMalloc(sizeof(Block) + size, alignof(Block));
    return memory ? new (memory) Block{size} : nullptr;
  }

  Block* TakeLarge(size_t size) {
    const std::lock_guard<std::mutex> lock(mutex_);
    // A tensor that is kept for long must not hold a much larger block.
    const auto fit = std::find_if(spare_.rbegin(), spare_.rend(), [size](Block* block) {
      return block->size >= size && block->size / 2 <= size;
    });
    Block* block = fit == spare_.rend() ? NewBlock(size) : *fit;
    if (!block) return nullptr;
    if (fit != spare_.rend()) {
      spare_.erase(std::next(fit).base());
      spare_bytes_ -= block->size;
    }
    used_bytes_ += block->size;
    most_used_bytes_ = std::max(most_used_bytes_, used_bytes_);
    return block;
  }

  void FreeOldest() {
    spare_bytes_ -= spare_.front()->size;
    tensorflow::port::AlignedFree(spare_.front());
    spare_.erase(spare_.begin());
  }

  std::mutex mutex_;
  std::vector<Block*> spare_;  // oldest first
  size_t spare_bytes_ = 0, used_bytes_ = 0, most_used_bytes_ = 0;
};

}  // namespace forge
