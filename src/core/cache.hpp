#pragma once

// Values that are made on first use and shared between threads: Lazy holds one, and Cache one for each key.
// If the function that makes a value throws, the next call tries again.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace nimbers::detail {

/// A value that one thread makes, and that is read without a lock from then on.
template <class T>
class Lazy {
public:
    template <class Make>
    const T& get(Make make) const {
        if (const T* const made = made_.load(std::memory_order_acquire)) return *made;
        const std::scoped_lock lock{mutex_};
        if (!value_) value_.reset(new T(make()));
        made_.store(value_.get(), std::memory_order_release);
        return *value_;
    }

private:
    mutable std::mutex mutex_;
    mutable std::unique_ptr<const T> value_;
    mutable std::atomic<const T*> made_ = nullptr;
};

/// Finds a value for as long as anyone holds it, so that one key never has two. The cache itself holds values up to a
/// total weight, and to make room lets go of the heaviest, the oldest first.
template <class Key, class T>
class Cache {
public:
    using Pointer = std::shared_ptr<const T>;

    explicit Cache(std::size_t capacity = SIZE_MAX) noexcept : capacity_{capacity} {}

    /// The value with this key, or else the pointer that make() returns. No lock is held while that runs, so it may ask
    /// for other values; of threads that race, all get the first result.
    template <class Make>
    Pointer get(const Key& key, Make make, std::size_t weight = 1) const {
        if (Pointer found = find(key)) return found;
        make_room(weight);
        return insert(key, make(), weight);
    }

    /// Null if there is none.
    Pointer find(const Key& key) const {
        const std::scoped_lock lock{mutex_};
        const auto entry = living_.find(key);
        return entry != living_.end() ? entry->second.lock() : nullptr;
    }

    /// Stops holding a value.
    void release(const Pointer& value) const {
        const std::scoped_lock lock{mutex_};
        if (const auto held = std::ranges::find(held_, value, &Held::value); held != held_.end()) take(held);
    }

    /// Of the values that the cache holds.
    std::size_t weight() const {
        const std::scoped_lock lock{mutex_};
        return weight_;
    }

private:
    struct Held {
        Pointer value;
        std::size_t weight;
    };

    Pointer insert(const Key& key, const Pointer& made, std::size_t weight) const {
        std::unique_lock lock{mutex_};
        if (living_.size() >= next_sweep_) {
            std::erase_if(living_, [](const auto& entry) { return entry.second.expired(); });
            next_sweep_ = 2 * living_.size() + 16;
        }
        std::weak_ptr<const T>& entry = living_[key];
        if (Pointer earlier = entry.lock()) return earlier;
        entry = made;
        if (weight <= capacity_) {
            held_.push_back({made, weight});
            weight_ += weight;
        }
        lock.unlock();
        make_room(0); // Another thread may have taken the room.
        return made;
    }

    void make_room(std::size_t weight) const {
        std::vector<Pointer> dropped; // Destroyed after the lock is released, since a destructor may use a cache.
        const std::scoped_lock lock{mutex_};
        while (weight <= capacity_ && weight_ > capacity_ - weight) {
            dropped.push_back(take(std::ranges::max_element(held_, {}, &Held::weight)));
        }
    }

    Pointer take(typename std::vector<Held>::iterator held) const {
        Pointer value = std::move(held->value);
        weight_ -= held->weight;
        held_.erase(held);
        return value;
    }

    std::size_t capacity_;
    mutable std::mutex mutex_;
    mutable std::map<Key, std::weak_ptr<const T>> living_;
    mutable std::vector<Held> held_;
    mutable std::size_t weight_ = 0;
    mutable std::size_t next_sweep_ = 0;
};

} // namespace nimbers::detail
