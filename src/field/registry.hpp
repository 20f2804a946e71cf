#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace nimbers::detail {

/// The objects of one kind that are alive, so that equal ones can be one and the same. It keeps none of them alive.
template <class Key, class T>
class Registry {
public:
    using Pointer = std::shared_ptr<const T>;

    /// The living object with this key, or else make(). No lock is held while that runs; of threads that race, all get
    /// the first result.
    template <class Make>
    Pointer get(const Key& key, Make make) {
        std::unique_lock lock{mutex_};
        if (const auto entry = living_.find(key); entry != living_.end()) {
            if (Pointer found = entry->second.lock()) return found;
        }
        lock.unlock();
        Pointer made = make();
        lock.lock();
        if (living_.size() >= next_sweep_) {
            std::erase_if(living_, [](const auto& entry) { return entry.second.expired(); });
            next_sweep_ = 2 * living_.size() + 16;
        }
        std::weak_ptr<const T>& entry = living_[key];
        if (Pointer earlier = entry.lock()) return earlier;
        entry = made;
        return made;
    }

private:
    std::mutex mutex_;
    std::map<Key, std::weak_ptr<const T>> living_;
    std::size_t next_sweep_ = 0;
};

} // namespace nimbers::detail
