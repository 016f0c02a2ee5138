// The rules, a round's endings, and what each is worth: as in bot/ai/{endings,race,stakes}.py.
#pragma once
#include <algorithm>
#include <array>
#include <cmath>

// The layout is that of `_Rules` in simulator.py.
struct Rules {
  int target, knock_limit, gin_bonus, undercut_bonus, undercut_penalty, wall, by_upcard, spades_double;
  const float* race;  // The dealer's chance of the match, by the dealer's score and then by the other's.
  int multiplier;
};

enum Outcome { GIN, UNDERCUT, KNOCK, VOID };
struct Result {
  Outcome outcome;
  int winner, margin;

  int won(const Rules& rules) const {
    return (margin + (outcome == GIN ? rules.gin_bonus : outcome == UNDERCUT ? rules.undercut_bonus : 0)) * rules.multiplier;
  }
  int lost(const Rules& rules) const { return outcome == UNDERCUT ? rules.undercut_penalty * rules.multiplier : 0; }
  int lead(const Rules& rules) const { return (won(rules) + lost(rules)) * (winner ? -1 : 1); }

  void score(const Rules& rules, int scores[2]) const {
    scores[winner] += won(rules);
    scores[1 - winner] = std::max(scores[1 - winner] - lost(rules), 0);
  }
};

// The won endings, the same ones lost, and the void round.
struct Margins {
  Outcome outcome;
  int low, high;
};
constexpr int WINS = 13, ENDINGS = 2 * WINS + 1;
constexpr Margins MARGINS[WINS] = {
    {GIN, 1, 5},   {GIN, 5, 11},   {GIN, 11, 21},   {GIN, 21, 36},   {GIN, 36, 60},   {UNDERCUT, 0, 4}, {UNDERCUT, 4, 9},
    {KNOCK, 1, 5}, {KNOCK, 5, 11}, {KNOCK, 11, 19}, {KNOCK, 19, 29}, {KNOCK, 29, 43}, {KNOCK, 43, 62}};
using PerEnding = std::array<float, ENDINGS>;

inline int ending_of(Result result, int seat) {
  int ending = ENDINGS - 1;
  for (int each = WINS - 1; each >= 0; each--)
    if (MARGINS[each].outcome == result.outcome && (ending == ENDINGS - 1 || result.margin < MARGINS[each].high))
      ending = each;
  return ending + (result.outcome != VOID && result.winner != seat ? WINS : 0);
}

inline PerEnding certain(Result result, int seat) {
  PerEnding chances{};
  chances[ending_of(result, seat)] = 1;
  return chances;
}

// The first seat's chance of the match before a round that it deals, or doesn't.
inline double match_chance(const Rules& rules, const int scores[2], bool deals) {
  if (scores[0] >= rules.target || scores[1] >= rules.target) return scores[0] >= rules.target;
  return deals ? rules.race[scores[0] * rules.target + scores[1]] : 1 - rules.race[scores[1] * rules.target + scores[0]];
}

struct Stakes {
  PerEnding worth{};
  float span = 0;

  Stakes() = default;
  Stakes(const Rules& rules, int mine, int theirs, bool deals) {
    const int before[2] = {mine, theirs};
    std::array<double, ENDINGS> gains{}, points{};
    for (int ending = 0; ending < 2 * WINS; ending++) {
      auto [outcome, low, high] = MARGINS[ending % WINS];
      for (int margin = low; margin < high; margin++) {
        int after[2] = {mine, theirs};
        Result result{outcome, ending / WINS, margin};
        result.score(rules, after);
        gains[ending] += match_chance(rules, after, !deals) / (high - low);
        points[ending] += double(result.lead(rules)) / (high - low);
      }
      gains[ending] -= match_chance(rules, before, deals);
    }
    auto [worst, best] = std::ranges::minmax(gains);
    for (int ending = 0; ending < ENDINGS; ending++) worth[ending] = gains[ending] / std::max(best - worst, 1e-9);
    span = 2 * std::ranges::max(points);
  }
};
