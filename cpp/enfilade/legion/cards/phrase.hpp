// Reads the parts of an ability from its text.
#pragma once

#include <span>

#include "enfilade/legion/cards/ability.hpp"

namespace enfilade::legion {

// One piece of an ability's text, read from left to right. Each reader throws an Error that names `field`.
class Phrase {
 public:
  Phrase(std::string_view text, std::string field, bool may_use_x = false);

  // Each of these reads to the end.
  Clauses all_clauses();
  Condition condition(Role usual = Role::self);
  AbilityStep subject();
  AbilityStep step();
  Cost cost();
  // How many times, in each such period.
  std::pair<int, Duration> limit();

  // Whether it starts as a subject does, and not as a step.
  [[nodiscard]] bool names_subject() const;

 private:
  using Words = std::span<const std::string_view>;
  static constexpr int most_tokens = 20;
  static constexpr int most_x = 40;
  static constexpr int most_units = 64;

  // phrase.cpp
  [[nodiscard]] bool ended() const { return next_ == words_.size(); }
  [[nodiscard]] bool comes(std::string_view word) const { return !ended() && words_[next_] == word; }
  [[noreturn]] void refuse(const std::string& cause) const;
  void finish() const;
  // These move past the words that they find.
  bool take(std::string_view words);
  std::optional<int> take_any(Words choices);  // the longest that fits
  std::optional<Role> take_role(std::string_view before = "", std::string_view after = "");
  int expect(Words choices, std::string_view what);
  int number(int least, int most);
  std::string name();
  Token token();
  Keyword keyword();
  int faces();
  Amount amount(int most);
  void multiply(Amount& amount, int most);

  // phrase_tests.cpp. `select` is the step whose subject these are, if they are a subject's.
  Clauses clauses(AbilityStep* select = nullptr);
  Clauses bracketed();
  bool read_manner(AbilityStep& select);
  Test test();
  std::optional<Test> irregular_test();

  // phrase_steps.cpp
  void read_object(AbilityStep& step);
  void read_irregular(AbilityStep& step);
  void read_tokens(AbilityStep& step);
  void read_keyword(AbilityStep& step);
  void read_roll(AbilityStep& step);
  void read_rule(AbilityStep& step, std::string_view prefix);
  bool read_change(AbilityStep& step);
  bool read_relation(AbilityStep& step);

  std::string text_;
  std::string field_;
  bool may_use_x_;
  std::vector<std::string> words_;  // folded; a comma, a bracket and a sign are words too
  std::size_t next_ = 0;
  int depth_ = 0;  // in brackets
};

}  // namespace enfilade::legion
