// Samples the cards that a player can't see, given what the opponent has done. hidden.py says how.
#include <cmath>

#include "../../training/cards.h"

// The layout is that of `_Turn` in hidden.py.
struct Turn {
  Mask pile;
  int upcard, takes, draws, thrown;
};

struct Opponent {
  const Turn* turns;
  int length, knock_limit;
  float patience;

  static float pick_up(const Turn& turn, Mask hand) {
    if (turn.upcard == NO_CARD) return 1;
    Mask loose = loose_cards(hand);
    bool tempts = value(turn.upcard) <= 3 || loose & shapes.neighbours[turn.upcard];
    bool melds = has(completers(hand), turn.upcard) && deadwood(hand | bit(turn.upcard)) <= points(loose);
    float takes = melds ? 0.97f : tempts ? 0.02f : 0.002f;
    return turn.takes ? takes : 1 - takes;
  }

  float discard(const Turn& turn, Mask held) const {
    constexpr float OUT = 1.2, CARE = 0.7, WHIM = 0.001;
    float total = 0, own = 0;
    int least = 999;
    for (int card : Each{turn.takes ? held ^ bit(turn.upcard) : held}) {
      Mask loose = loose_cards(held ^ bit(card));
      float weight = std::exp(CARE * (OUT * count(completers(loose) & ~(held | turn.pile)) - points(loose)));
      least = std::min(least, points(loose)), total += weight;
      if (card == turn.thrown) own = weight;
    }
    return ((1 - WHIM) * own / total + WHIM) * (!least ? WHIM : least <= knock_limit ? patience : 1);
  }

  // The chance of their moves, had they been dealt the first ten cards and drawn the next. It is 0 if the
  // moves would be illegal, or as soon as it is below `floor`.
  double likelihood(const int* cards, double floor) const {
    Mask before[256], held[256], hand = 0;
    for (int each = 0; each < 10; each++) hand |= bit(*cards++);
    for (int each = 0; each < length; each++) {
      const Turn& turn = turns[each];
      before[each] = hand;
      if (turn.thrown == NO_CARD) continue;
      held[each] = hand |= bit(turn.draws ? *cards++ : turn.upcard);
      if (!has(hand, turn.thrown)) return 0;
      hand ^= bit(turn.thrown);
    }
    double chance = 1;
    for (int each = length; each--;) {
      chance *= pick_up(turns[each], before[each]);
      if (turns[each].thrown != NO_CARD) chance *= discard(turns[each], held[each]);
      if (chance < floor) return 0;
    }
    return chance;
  }
};

// Swaps the cards about, from a legal order whose first `theirs` are the opponent's, and notes an order at times.
extern "C" void sample(const Turn* turns, int length, int knock_limit, float patience, int* cards, int size,
                       int theirs, uint64_t seed, int samples, int* out) {
  constexpr int WARM_UP = 1000, APART = 100;
  dice.seed(seed);
  Opponent opponent{turns, length, knock_limit, patience};
  double chance = opponent.likelihood(cards, 0);
  for (int step = 1 - WARM_UP; step <= samples * APART; step++) {
    int &one = cards[roll(0, theirs - 1)], &other = cards[roll(0, size - 1)];
    std::swap(one, other);
    if (double next = opponent.likelihood(cards, chance * uniform())) chance = next;
    else std::swap(one, other);
    if (step > 0 && step % APART == 0) out = std::copy_n(cards, size, out);
  }
}
