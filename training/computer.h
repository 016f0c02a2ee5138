// The computer of bot/ai/{evaluation,levels}.py. tests/ai checks that they play alike.
#pragma once
#include "prospects.h"

// The layout is that of `Faults` in levels.py.
struct Faults {
  float haste, greed, clinging, oversight, speculation;
};

// As in `Evaluation`.
struct Charges {
  float kept_deadwood = 0.05, shown_card = 0.1;
};

struct Option {
  int move;
  Name network;
  PerEnding chances;
  float value;
  std::optional<Features> features;  // None where the move voids the round.
};

inline PerEnding softmax(const Features& odds) {
  PerEnding chances;
  float top = *std::max_element(odds.numbers, odds.numbers + ENDINGS), total = 0;
  for (int each = 0; each < ENDINGS; each++) total += chances[each] = std::exp(odds.numbers[each] - top);
  for (float& chance : chances) chance /= total;
  return chances;
}

struct Computer : Player {
  const Brain& brain;
  Faults faults;
  Charges charges;
  Stakes stakes;

  Computer(const Brain& brain, Faults faults = {}, Charges charges = {}) : brain(brain), faults(faults), charges(charges) {}

  void round_begins(const Table& table, int seat) override {
    stakes = {table.rules, table.scores[seat], table.scores[1 - seat], table.dealer == seat};
  }

  bool takes(const Table& table) override {
    int upcard = table.pile.back();
    Mask hand = table.me().hand, held = hand | bit(upcard), loose = loose_cards(hand);
    int least = deadwood(held ^ bit(greedy_discard(held, hand)));
    if (!least) return true;
    bool melds = has(completers(hand), upcard), sets = loose & shapes.same_rank[upcard];
    bool lowers = least < points(loose) && (value(upcard) <= 4 || least <= table.rules.knock_limit);
    if (has(table.me().ever_taken, upcard) || !(melds || sets || lowers || loose & shapes.next_to[upcard])) return false;
    if (faults.oversight || faults.speculation) {
      float luck = uniform();
      if (sets && !melds && luck < faults.speculation) return true;
      if (luck >= 1 - faults.oversight) return false;
    }
    Evaluation evaluation(*this, table, held);
    std::vector<Option> options{std::ranges::max(evaluation.throws(hand), {}, &Option::value)};
    options[0].move = TAKE, options[0].value -= melds ? 0 : charges.shown_card;
    options.push_back(evaluation.forecast(LEAVE, hand, table.is_opening() ? upcard : NO_CARD));
    return decide(table, evaluation, options) == TAKE;
  }

  int throws(const Table& table) override {
    Evaluation evaluation(*this, table, table.me().hand);
    auto options = evaluation.throws(table.throwable());
    if (faults.haste || faults.greed || faults.clinging)
      for (Option& option : options) option.value += bias(table, option.move, evaluation.least);
    return decide(table, evaluation, options);
  }

 protected:
  struct Evaluation {
    const Computer& computer;
    const Table& table;
    Mask held;
    Prospects prospects;
    Batch play_on, knock;
    int least = 0;

    Evaluation(const Computer& computer, const Table& table, Mask held)
        : computer(computer), table(table), held(held),
          prospects(table, computer.stakes, computer.brain.networks[OPPONENT]),
          play_on(computer.brain.networks[PLAY_ON]), knock(computer.brain.networks[KNOCK_NOW]) {}

    Option forecast(int move, Mask hand, int offered) {
      bool knocks = KNOCKING <= move && move < TAKE;
      Option option{move, knocks ? KNOCK_NOW : PLAY_ON};
      if (move < KNOCKING && table.draws_left() <= 0) {
        option.chances = certain({VOID, 0, 0}, 0);
      } else {
        option.features = prospects.features(hand, offered);
        option.chances = softmax((knocks ? knock : play_on)(*option.features));
      }
      auto& [worth, span] = computer.stakes;
      option.value = span * std::inner_product(worth.begin(), worth.end(), option.chances.begin(), 0.f);
      return option;
    }

    // The knock comes first, if there is one.
    std::vector<Option> throws(Mask choices) {
      std::vector<Option> options;
      options.reserve(12);
      int greedy = greedy_discard(held, choices);
      least = deadwood(held ^ bit(greedy));
      if (least <= table.rules.knock_limit) options.push_back(forecast(KNOCKING + greedy, held ^ bit(greedy), greedy));
      if (!least) return options;
      Mask loose = loose_cards(held);
      int most = std::max(least, points(loose) - (count(loose) > 4));
      for (int card : Each{choices})
        if (int left = deadwood(held ^ bit(card)); left <= most) {
          options.push_back(forecast(card, held ^ bit(card), card));
          options.back().value -= computer.charges.kept_deadwood * (left - least);
        }
      return options;
    }
  };

  virtual int decide(const Table&, Evaluation&, std::vector<Option>& options) {
    return std::ranges::max_element(options, {}, &Option::value)->move;
  }

 private:
  float bias(const Table& table, int move, int least) const {
    if (move >= KNOCKING) return faults.haste;
    Mask hand = table.me().hand, partners = loose_cards(hand) & (shapes.same_rank[move] | shapes.next_to[move]);
    float extra = (deadwood(hand ^ bit(move)) - least) * (table.rules.knock_limit + 2) / 12.;
    bool just_made = table.just_taken != NO_CARD && has(partners, table.just_taken);
    return -faults.greed * extra - faults.clinging * (bool(partners) + 2 * just_made);
  }
};
