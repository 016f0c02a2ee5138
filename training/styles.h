// Players that follow rules of thumb. Baseline, Patient and Steady are those of benchmarks/sparring.py.
#pragma once
#include "table.h"

struct Baseline : Player {
  bool takes(const Table& table) override { return has(completers(table.me().hand), table.pile.back()); }

  int throws(const Table& table) override {
    int best = NO_CARD, least = 999, ties = 0;
    for (int card : Each{table.throwable()}) {
      int left = deadwood(table.me().hand ^ bit(card));
      if (left < least) least = left, ties = 0;
      if (left == least && roll(0, ties++) == 0) best = card;
    }
    return best + KNOCKING * (least <= table.rules.knock_limit);
  }
};

struct Patient : Player {
  size_t early_turns = 3;
  int late_limit = 0;  // The deadwood with which it knocks after those turns.
  float draws_ahead = 2, loose_card = 2, caution = 4;

  bool takes(const Table& table) override {
    Mask hand = table.me().hand, held = hand | bit(table.pile.back());
    int least = deadwood(held ^ bit(greedy_discard(held, hand)));
    return !has(loose_cards(held), table.pile.back()) && least < deadwood(hand);
  }

  int throws(const Table& table) override {
    Mask hand = table.me().hand, unseen = table.unseen();
    int best = greedy_discard(hand, table.throwable()), left = deadwood(hand ^ bit(best));
    if (left <= table.rules.knock_limit && (left <= late_limit || table.me().thrown.size() < early_turns))
      return KNOCKING + best;
    float least = 1e9;
    for (int card : Each{table.throwable()}) {
      float cost = expected(hand ^ bit(card), unseen) + caution * danger(card, table.them().picked, unseen);
      if (cost < least) best = card, least = cost;
    }
    return best;
  }

  float expected(Mask hand, Mask unseen) const {
    float total = 0;
    Mask loose = loose_cards(hand);
    for (int card : Each{loose}) {
      Mask outs = 0;
      for (Mask pair : shapes.partners[card])
        if (pair & loose) outs |= pair & unseen;
      total += (value(card) + loose_card) * std::pow(1 - float(count(outs)) / count(unseen), draws_ahead);
    }
    return total;
  }

  static float danger(int card, Mask theirs, Mask unseen) {
    float held = float(10 - count(theirs)) / count(unseen), melds = 0;
    for (Mask pair : shapes.partners[card])
      if (!(pair & ~(theirs | unseen))) melds += std::pow(held, float(count(pair & unseen)));
    return melds;
  }
};

// Gives nothing away, even at a cost to its own hand. No two are alike.
struct Defensive : Patient {
  Defensive() {
    early_turns = roll(2, 8), late_limit = roll(0, 8);
    draws_ahead = roll(1, 4), loose_card = roll(0, 6), caution = roll(8, 20);
  }
};

// Kept out of the fitting.
struct Steady : Player {
  bool takes(const Table& table) override {
    int upcard = table.pile.back();
    Mask hand = table.me().hand, held = hand | bit(upcard);
    int gain = deadwood(hand) - deadwood(held ^ bit(greedy_discard(held, hand)));
    return has(completers(hand), upcard) ? gain > 0 : value(upcard) <= 2 && gain >= 4;
  }

  int throws(const Table& table) override {
    Mask hand = table.me().hand, unseen = table.unseen();
    int best = greedy_discard(hand, table.throwable()), turns = table.me().thrown.size();
    if (deadwood(hand ^ bit(best)) <= std::min(table.rules.knock_limit, std::max(14 - turns, 3))) return KNOCKING + best;
    int least = 1 << 30;
    for (int card : Each{table.throwable()}) {
      Mask kept = hand ^ bit(card);
      int now = deadwood(kept), cost = count(unseen) * (now + 2 * count(table.them().picked & shapes.neighbours[card]));
      for (int out : Each{completers(kept) & unseen}) cost -= 3 * std::max(now - deadwood(kept | bit(out)), 0);
      if (cost < least) best = card, least = cost;
    }
    return best;
  }
};
