// The networks and their inputs, as in bot/ai/{network,opponent,prospects}.py. tests/ai checks that they agree.
#pragma once
#include "table.h"

constexpr int WIDEST = 128;

struct Features {
  float numbers[WIDEST];
  int size = 0;
  void add(auto... each) { ((numbers[size++] = each), ...); }
};

struct Network {
  // A row of weights for each input, and then a row of biases.
  struct Layer {
    int inputs, outputs;
    const float* rows;
  };
  std::vector<Layer> layers;

  Features operator()(Features in) const {
    for (const Layer& layer : layers) {
      Features out;
      out.size = layer.outputs;
      // Thirty-two sums at a time, in four vector registers. The spare ones may read on into padding.
      using Lanes = float __attribute__((vector_size(32), aligned(4)));
      for (int first = 0; first < layer.outputs; first += 32) {
        Lanes sums[4] = {};
        in.numbers[layer.inputs] = 1;
        for (int input = 0; input <= layer.inputs; input++)
          for (int lane = 0; lane < 4; lane++)
            sums[lane] += in.numbers[input] * ((const Lanes*)(layer.rows + input * layer.outputs + first))[lane];
        std::copy_n((float*)sums, 32, out.numbers + first);
      }
      if (&layer == &layers.back()) return out;
      for (int each = 0; each < out.size; each++) in.numbers[each] = std::max(out.numbers[each], 0.f);
    }
    return in;
  }
};

struct Guess {
  float holds, throws, wants, extends;
};

inline Features habit_features(const Seat& them) {
  std::vector<int> values{10, 10, 10};
  for (int card : them.thrown) values.push_back(value(card));
  Features out;
  out.add(std::min<int>(them.thrown.size(), 20) / 10., count(them.picked) / 3., deadwood(them.picked) / 20.);
  for (int back : {3, 2, 1}) out.add(values.end()[-back] / 10.);
  int size = values.size(), opening = std::min(size, 6), rises = 0, lowest_at = 0;
  for (int each = 0; each < size; each++) values[each] > values[lowest_at] ? rises++ : lowest_at = each;
  double opening_mean = std::accumulate(values.begin(), values.begin() + opening, 0.) / opening;
  std::ranges::sort(values);
  out.add(values[0] / 10., values[1] / 10., values[2] / 10.);
  out.add(std::accumulate(values.begin(), values.end(), 0.) / size / 10);
  out.add(opening_mean / 3 - 3, std::min(rises, 12) / 4., std::min(size - 1 - lowest_at, 12) / 4.);
  return out;
}

inline void card_features(const Table& table, Mask cards, auto use) {
  const Seat& them = table.them();
  Mask gone = ALL ^ table.unseen() ^ them.picked, thrown = 0, lately = 0;
  int lowest = 10, age = them.thrown.size();
  for (int card : them.thrown) {
    thrown |= bit(card);
    if (age-- <= 2) lately |= bit(card);
    lowest = std::min(lowest, value(card));
  }
  const Features habits = habit_features(them);
  for (int card : Each{cards}) {
    Features out = habits;
    for (Mask sign : {gone, them.picked, thrown, them.refused, lately})
      for (Mask kin : {shapes.same_rank[card], shapes.next_to[card], shapes.one_apart[card]})
        out.add(count(sign & kin));
    int open_runs[3] = {};
    for (Mask pair : shapes.run_partners[card]) open_runs[count(pair & them.picked)] += !(pair & gone);
    out.add(open_runs[0], open_runs[1], open_runs[2], has(gone, card), has(them.picked, card));
    out.add(has(thrown | them.refused, card), value(card) / 10., value(card) > lowest);
    use(card, out);
  }
}

class Prospects {
  Mask unseen;
  int limit;
  Guess guesses[52];
  float draws[52];
  Features around;

 public:
  Prospects(const Table& table, Mask cards, const Network& opponent)
      : unseen(table.unseen()), limit(table.rules.knock_limit), around(habit_features(table.them())) {
    card_features(table, cards, [&](int card, const Features& features) {
      Features odds = opponent(features);
      auto chance = [&](int output) { return 1 / (1 + std::exp(-odds.numbers[output])); };
      guesses[card] = {chance(0), chance(1), chance(2), chance(3)};
    });
    float in_stock = 0, held = 0;
    for (int card : Each{unseen}) in_stock += 1 - guesses[card].holds, held += guesses[card].holds * value(card);
    for (int card : Each{unseen}) draws[card] = (1 - guesses[card].holds) / in_stock;
    for (int ending : {1, 5, 7, 10, 14, 18, 20, 23}) around.add(3 * table.me().worth[ending]);
    int left = table.draws_left();
    around.add(left / 30., std::max(8 - left, 0) / 8., left % 2 / std::max<double>(left, 1), limit / 10., held / 50);
  }

  Features features(Mask hand, int offered) const {
    Features out = around;
    Mask loose = loose_cards(hand);
    float hits[52] = {};
    standing(out, hand, loose);
    next_draw(out, hand, loose, hits);
    later_draws(out, loose, hits);
    if (offered == NO_CARD) {
      out.add(1, 0, 0, 0, 0);
    } else {
      float size = value(offered) / 10., wants = 3 * guesses[offered].wants;
      out.add(0, size, wants, wants * size, 3 * guesses[offered].extends);
    }
    return out;
  }

 private:
  float chance_of(Mask cards) const {
    float chance = 0;
    for (int card : Each{cards}) chance += draws[card];
    return chance;
  }

  static int highest_value(Mask cards) {
    int highest = 0;
    for (int card : Each{cards}) highest = std::max(highest, value(card));
    return highest;
  }

  void standing(Features& out, Mask hand, Mask loose) const {
    int total = points(loose), cards = count(loose);
    Mask ends = completers(hand ^ loose) & unseen, further = completers((hand ^ loose) | ends) & unseen & ~ends;
    float my_layoffs = 0, their_layoffs = 0;
    for (int card : Each{loose}) my_layoffs += guesses[card].extends * value(card);
    for (int card : Each{ends}) their_layoffs += guesses[card].holds * value(card);
    out.add(total / 30., std::min(total, 12) / 6., std::min(total, 4) / 4., total <= limit);
    out.add(cards / 4., cards <= 1, cards <= 2, cards <= 3);
    out.add(my_layoffs / 4, their_layoffs / 8, 5 * chance_of(ends), 5 * chance_of(further));
  }

  void next_draw(Features& out, Mask hand, Mask loose, float* hits) const {
    int total = points(loose), highest = highest_value(loose);
    Mask outs = completers(hand);
    float mean = 0, melds = 0, knock = 0, low = 0, gin = 0, near_gin = 0, gift = 0, gift_of_gin = 0;
    for (int card : Each{unseen}) {
      float chance = draws[card];
      int left = total - std::max(highest - value(card), 0);
      if (has(outs, card)) {
        Mask still_loose = loose_cards(hand | bit(card));
        for (int freed : Each{loose & ~still_loose}) hits[freed] += chance;
        int kept = std::max(count(still_loose) - 1, 0);
        left = points(still_loose) - highest_value(still_loose);
        melds += chance * (count(loose) - kept);
        near_gin += chance * (kept <= 2);
        gift += guesses[card].throws * (total - left);
        gift_of_gin += guesses[card].throws * (left == 0);
      }
      mean += chance * (total - left);
      knock += chance * (left <= limit);
      low += chance * (left <= 4);
      gin += chance * (left == 0);
    }
    out.add(mean / 5, 2 * melds, 2 * knock, 2 * low, 6 * gin, 4 * near_gin, gift / 2, 6 * gift_of_gin);
  }

  void later_draws(Features& out, Mask loose, const float* hits) const {
    int listed = 0;
    float points_wanted = 0, points_missed = 0, missed = 0, points_in_reach = 0, in_reach = 0;
    for (int rank = 12; rank >= 0; rank--)
      for (int card : Each{loose & ACES << rank}) {
        Mask near = shapes.neighbours[card];
        float reach = chance_of(completers(((unseen | loose) & near) | bit(card)) & unseen & near);
        float miss = 1 - hits[card];
        for (int squarings = 0; squarings < 3; squarings++) miss *= miss;
        if (listed++ < 4) out.add(value(card) / 10., 8 * hits[card], 4 * reach, 2 * guesses[card].wants);
        points_wanted += value(card) * guesses[card].wants;
        points_missed += value(card) * miss, missed += miss;
        points_in_reach += value(card) * miss * reach, in_reach += miss * reach;
      }
    for (; listed < 4; listed++) out.add(0, 0, 0, 0);
    out.add(points_wanted / 6, points_missed / 20, missed / 3, points_in_reach / 4, in_reach);
  }
};
