// Reads the parts of an ability from its text.
#pragma once

#include <span>

#include "enfilade/legion/cards/ability.hpp"

namespace enfilade::legion {

// One piece of an ability's text, read from left to right. Each reader throws an Error that names `field`.
class Phrase {
 public:
  Phrase(std::string_view text, std::string field, bool may_use_x);

  // Each of these reads to the end.
  Clauses clauses(bool* repeats = nullptr);
  Condition condition();
  AbilityStep subject();
  AbilityStep step();
  Cost cost();

  // Whether it starts as a subject does, and not as a step.
  [[nodiscard]] bool names_subject() const;

 private:
  [[nodiscard]] bool ended() const { return next_ == words_.size(); }
  [[nodiscard]] std::string rest() const;
  [[noreturn]] void refuse(const std::string& cause) const;
  void finish() const;

  // These move past the words that they find.
  bool take(std::string_view words);
  std::optional<int> take_any(std::span<const std::string_view> choices);
  int expect(std::span<const std::string_view> choices, std::string_view what);
  int number(int least, int most);
  Amount amount(int most);
  void multiply(Amount& amount, int most);
  Token token();
  Keyword keyword();

  Test test();
  void read_keyword(AbilityStep& step);
  void read_roll(AbilityStep& step);
  bool read_change(AbilityStep& step);

  std::string text_;
  std::string field_;
  bool may_use_x_;
  std::vector<std::string> words_;  // folded; a comma and a sign are words too
  std::size_t next_ = 0;
};

}  // namespace enfilade::legion
