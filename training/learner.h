// The computer as it practises: it writes down what its networks should have said.
#pragma once
#include "lookahead.h"

// By network: rows of features, targets and, for a forecast, each ending's worth. Comparisons are pairs of PLAY_ON's rows.
constexpr int COMPARISONS = 3;
using Lessons = std::array<std::vector<float>, COMPARISONS + 1>;

struct Learner : Computer {
  static constexpr float TRUST_IN_SEQUEL = 0.65;  // The λ of TD(λ).
  static constexpr float CURIOSITY = 0.003;       // Noise on each move's worth, so that close seconds get played.

  Player& opponent;
  Lessons& lessons;
  // With a judge, the computer's play is fixed, and the lessons are the judge's. It is told the opponent's style.
  const Brain* judge;
  int style, styles;

  Learner(const Brain& brain, Player& opponent, Lessons& lessons, const Brain* judge, int style, int styles)
      : Computer(brain), opponent(opponent), lessons(lessons), judge(judge), style(style), styles(styles) {}

  void round_over(const Table& table, int seat) override {
    for (auto& [turn, features, truth] : readings) {
      truth.foresee(std::span(table.seats[1 - seat].thrown).subspan(turn));
      for (auto& row : features) note(OPPONENT, row);
      note(OPPONENT, std::bit_cast<std::array<float, 52 * GUESSES + PROGRESS>>(truth));
    }
    readings.clear();
    PerEnding target = certain(*table.result, seat);
    for (; !decisions.empty(); decisions.pop_back()) {
      auto& [best, played_best, features] = decisions.back();
      if (features) note(PLAY_ON, *features, target, stakes.worth);
      float trust = played_best ? TRUST_IN_SEQUEL : 0;
      for (int each = 0; each < ENDINGS; each++) target[each] = std::lerp(best[each], target[each], trust);
    }
  }

 protected:
  int decide(const Table& table, Evaluation& evaluation, std::vector<Option>& options) override {
    Option best = std::ranges::max(options, {}, &Option::value);
    // The judge prices moves that the computer would never make, so it sees more of them.
    float noise = stakes.span * CURIOSITY * (roll(0, judge ? 4 : 9) ? 1 : judge ? 12 : 6);
    std::vector<float> blurred;
    for (auto& option : options) blurred.push_back(option.value - noise * std::log(-std::log(uniform())));
    Option chosen = options[std::ranges::max_element(blurred) - blurred.begin()];
    if (roll(0, 2) == 0) compare(table, options);
    if (table.must_throw()) {
      observe(table, options[0]);
      if (roll(0, judge ? 59 : 299) == 0) chosen = blunder(table, evaluation);
    }
    bool goes_on = chosen.features && chosen.network == PLAY_ON;
    decisions.push_back({
        expected(best),
        chosen.value > best.value - stakes.span * CURIOSITY,
        goes_on ? std::optional(told(*chosen.features)) : std::nullopt,
    });
    return chosen.move;
  }

 private:
  struct Decision {
    PerEnding best;
    bool played_best;
    std::optional<Features> features;
  };
  // Its truth is whole only once the opponent's next discards are known.
  struct Unread {
    size_t turn;
    std::array<Features, 52> features;
    Reading truth;
  };
  std::vector<Decision> decisions;
  std::vector<Unread> readings;

  Features told(Features features) const {
    for (int each = 0; each < styles; each++) features.add(each == style);
    return features;
  }

  PerEnding expected(const Option& option) const {
    return judge && option.features ? softmax(Batch(judge->networks[option.network])(told(*option.features))) : option.chances;
  }

  // Tries the best way to play on against the second best, and against one more. A move's worth is only ever compared.
  void compare(const Table& table, const std::vector<Option>& options) {
    std::vector<const Option*> ranked;
    for (auto& option : options)
      if (option.network == PLAY_ON && option.features) ranked.push_back(&option);
    if (ranked.size() < 2 || table.stock.empty()) return;
    std::ranges::sort(ranked, std::greater(), &Option::value);
    if (ranked.size() > 3) ranked[2] = ranked[std::min(roll(2, ranked.size() - 1), roll(2, ranked.size() - 1))], ranked.resize(3);
    Lookahead ahead(*this);
    PerEnding first = expected(ahead.after(table, ranked[0]->move, opponent));
    for (size_t other = 1; other < ranked.size(); other++) {
      note(COMPARISONS, told(*ranked[0]->features), first, stakes.worth);
      note(COMPARISONS, told(*ranked[other]->features), expected(ahead.after(table, ranked[other]->move, opponent)), stakes.worth);
    }
  }

  void note(int name, const auto&... parts) {
    auto& rows = lessons[name];
    (rows.insert(rows.end(), parts.begin(), parts.end()), ...);
  }

  static Option blunder(const Table& table, Evaluation& evaluation) {
    int card = roll(0, 51);
    while (!has(table.throwable(), card)) card = roll(0, 51);
    Option option = evaluation.forecast(card, table.me().hand ^ bit(card), card);
    option.value = -1e9;
    return option;
  }

  // The hidden cards tell at once how a knock would have ended, and what the opponent holds.
  void observe(const Table& table, const Option& first) {
    if (first.network == KNOCK_NOW) {
      Result result = table.showdown(table.me().hand ^ bit(first.move - KNOCKING));
      note(KNOCK_NOW, told(*first.features), certain(result, table.turn), stakes.worth);
    }
    if (judge || roll(0, 2)) return;
    readings.push_back({table.them().thrown.size(), {}, Reading(table)});
    card_features(table, stakes, readings.back().features.data());
  }
};
