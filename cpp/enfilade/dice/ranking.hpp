#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "enfilade/dice/value.hpp"

namespace enfilade::dice {

// The items by their `value`, best first, with ties left in the order given. Near-ties make beats() no strict
// order, so each half of the value is sorted exactly and the runs of ties are found afterwards.
template <class Item>
std::vector<Item> ranked(const std::vector<Item>& items) {
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  const auto for_each_tie = [&](auto first, auto last, double Value::* half, const auto& visit) {
    const auto only_half = [&](std::size_t i) {
      Value value;
      value.*half = items[i].value.*half;
      return value;
    };
    std::sort(first, last,
              [&](std::size_t a, std::size_t b) { return items[a].value.*half > items[b].value.*half; });
    while (first != last) {
      const auto end =
          std::find_if(first, last, [&](std::size_t i) { return beats(only_half(*first), only_half(i)); });
      visit(first, end);
      first = end;
    }
  };
  for_each_tie(order.begin(), order.end(), &Value::chance, [&](auto first, auto last) {
    for_each_tie(first, last, &Value::mean, [](auto tied, auto end) { std::sort(tied, end); });
  });

  std::vector<Item> sorted;
  sorted.reserve(order.size());
  for (const std::size_t i : order) sorted.push_back(items[i]);
  return sorted;
}

}  // namespace enfilade::dice
