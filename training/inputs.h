// The networks' inputs, as in bot/ai/{opponent,prospects}.py. tests/ai checks that they agree.
#pragma once
#include "network.h"
#include "table.h"

constexpr int GUESSES = 8;
struct Guess {
  float holds, throws, wants, extends, loose, finishes, opens, helps;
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

inline Features pace_features(const Table& table) {
  const Seat& them = table.them();
  int turns = them.thrown.size(), before = them.thrown_before_pick, split = 0, lowest_left = 10, low_left = 0;
  for (int each = 1; each < turns; each++) split += has(shapes.neighbours[them.thrown[each]], them.thrown[each - 1]);
  for (int card : Each{them.refused}) lowest_left = std::min(lowest_left, value(card)), low_left += value(card) <= 3;
  Features out;
  out.add(float(10 - count(them.picked)) / count(table.unseen()), std::min(turns, 6) / 6.);
  out.add(before < 0 ? 0 : 1. / (turns - before), before < 0 ? 0 : 1.1 - value(them.thrown[before]) / 10.);
  out.add(std::min(split, 4) / 2., 1 - lowest_left / 10., std::min(low_left, 4) / 2.);
  return out;
}

// For each card, the shares of the melds that their picked cards could be in which it would belong to, or lengthen.
struct Suspicion {
  float belongs[52] = {}, lengthens[52] = {};

  Suspicion(Mask picked, Mask gone) {
    for (int card : Each{picked}) {
      auto weight = [&](Mask pair) { return pair & gone ? 0 : 1 << 2 * count(pair & picked); };
      float total = 0;
      for (Mask pair : shapes.partners[card]) total += weight(pair);
      for (Mask pair : shapes.partners[card]) {
        if (!weight(pair)) continue;
        Mask meld = pair | bit(card);
        for (int each : Each{pair}) belongs[each] += weight(pair) / total;
        for (int each : Each{completers(meld) & ~meld}) lengthens[each] += weight(pair) / total;
      }
    }
  }
};

inline void card_features(const Table& table, Mask cards, auto use) {
  const Seat& them = table.them();
  Mask gone = ALL ^ table.unseen() ^ them.picked, thrown = 0, lately = 0, early = 0, last = 0;
  int lowest = 10, age = them.thrown.size(), up_to[11] = {};
  for (int card : them.thrown) {
    thrown |= last = bit(card);
    if (them.thrown.size() - age < 3) early |= bit(card);
    if (age-- <= 2) lately |= bit(card);
    lowest = std::min(lowest, value(card));
    for (int each = value(card); each <= 10; each++) up_to[each]++;
  }
  const Features pace = pace_features(table);
  const Suspicion suspicion(them.picked, gone);
  Features out = habit_features(them);
  const int habits = out.size;
  for (int card : Each{cards}) {
    auto add_kin = [&](Mask sign) {
      out.add(count(sign & shapes.same_rank[card]), count(sign & shapes.next_to[card]), count(sign & shapes.one_apart[card]));
    };
    out.size = habits;
    for (Mask sign : {gone, them.picked, thrown, them.refused, lately}) add_kin(sign);
    int open_runs[3] = {}, unspurned = 0;
    for (Mask pair : shapes.run_partners[card]) {
      open_runs[count(pair & them.picked)] += !(pair & gone);
      unspurned += !(pair & gone) && !(completers(pair | bit(card)) & (thrown | them.refused) & ~bit(card));
    }
    out.add(open_runs[0], open_runs[1], open_runs[2], has(gone, card), has(them.picked, card));
    out.add(has(thrown | them.refused, card), value(card) / 10., value(card) > lowest);
    out.extend(pace);
    out.add(table.rules.knock_limit / 10.);
    for (Mask sign : {early, last, table.me().ever_taken}) add_kin(sign);
    out.add(unspurned, suspicion.belongs[card], suspicion.lengthens[card], std::max(4 - value(card), 0) / 2.);
    out.add(std::min(up_to[value(card) - 1], 8) / 4.);
    use(card, out);
  }
}

class Prospects {
  Mask unseen;
  int limit;
  Guess guesses[52];
  float draws[52];
  Features around, threats, hazards;

 public:
  Prospects(const Table& table, Mask held, const Stakes& stakes, const Network& network)
      : unseen(table.unseen()), limit(table.rules.knock_limit), around(habit_features(table.them())),
        threats(pace_features(table)) {
    Mask theirs = unseen | table.them().picked;
    Batch opponent(network);
    card_features(table, theirs | held, [&](int card, const Features& features) {
      Features odds = opponent(features);
      float chances[GUESSES];
      for (int each = 0; each < GUESSES; each++) chances[each] = 1 / (1 + std::exp(-std::clamp(odds.numbers[each], -30.f, 30.f)));
      std::fill(chances + odds.size, chances + GUESSES, 0);  // An earlier network makes fewer guesses.
      guesses[card] = std::bit_cast<Guess>(chances);
    });
    float in_stock = 0, in_hand = 0, loose = 0, loose_points = 0, wanted = 0, finishing = 0;
    for (int card : Each{unseen}) in_stock += 1 - guesses[card].holds, in_hand += guesses[card].holds * value(card);
    for (int card : Each{unseen}) draws[card] = (1 - guesses[card].holds) / in_stock;
    for (int ending : {1, 5, 7, 10, 14, 18, 20, 23}) around.add(3 * stakes.worth[ending]);
    int left = table.draws_left();
    around.add(left / 30., std::max(8 - left, 0) / 8., left % 2 / std::max<double>(left, 1), limit / 10., in_hand / 50);
    for (int card : Each{theirs}) loose += guesses[card].loose, loose_points += guesses[card].loose * value(card);
    for (int card : Each{unseen}) wanted += draws[card] * guesses[card].wants, finishing += draws[card] * guesses[card].finishes;
    threats.add(loose / 4, loose_points / 20, std::min(loose_points, 15.f) / 8, 3 * wanted, 15 * finishing);
    threats.add(count(table.me().ever_taken) / 3.);
    float opening = 0, help = 0;
    for (int card : Each{unseen}) opening += draws[card] * guesses[card].opens, help += draws[card] * guesses[card].helps;
    hazards.add(2 * opening, 6 * help);
  }

  Features features(Mask hand, int offered) const {
    Features out = around;
    Mask loose = loose_cards(hand);
    float hits[52] = {};
    Features close, further;
    standing(out, hand, loose);
    next_draw(out, close, further, hand, loose, hits);
    later_draws(out, loose, hits);
    if (offered == NO_CARD) {
      out.add(1, 0, 0, 0, 0);
    } else {
      float size = value(offered) / 10., wants = 3 * guesses[offered].wants;
      out.add(0, size, wants, wants * size, 3 * guesses[offered].extends);
    }
    out.extend(threats);
    out.extend(close);
    exchanges(out, hand, loose, offered);
    out.extend(further);
    spares(out, loose, hits);
    out.extend(hazards);
    offered == NO_CARD ? out.add(0, 0) : out.add(2 * guesses[offered].opens, 5 * guesses[offered].helps);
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

  void next_draw(Features& out, Features& close, Features& further, Mask hand, Mask loose, float* hits) const {
    int total = points(loose), highest = highest_value(loose);
    Mask outs = completers(hand);
    float mean = 0, melds = 0, knock = 0, low = 0, gin = 0, near_gin = 0, gift = 0, gift_of_gin = 0;
    float last_card = 0, gift_of_knock = 0, to_come = 0, gin_outs = 0;
    float any_out = 0, new_meld = 0, two_outs = 0, two_to_finish = 0, spread = 0;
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
        last_card += chance * (kept <= 1);
        gift_of_knock += guesses[card].throws * (left <= limit);
        to_come += guesses[card].loose * (count(loose) - kept);
        gin_outs += left == 0;
        float second = chance_of(completers(hand | bit(card)) & unseen & ~bit(card));
        any_out += chance, new_meld += chance * (count(loose) - kept >= 3);
        two_outs += chance * second, two_to_finish += chance * second * (kept <= 4);
        spread += chance * (total - left) * (total - left);
      }
      mean += chance * (total - left);
      knock += chance * (left <= limit);
      low += chance * (left <= 4);
      gin += chance * (left == 0);
    }
    out.add(mean / 5, 2 * melds, 2 * knock, 2 * low, 6 * gin, 4 * near_gin, gift / 2, 6 * gift_of_gin);
    close.add(4 * last_card, 4 * gift_of_knock, to_come, gin_outs / 4, std::clamp(total - limit, 0, 10) / 5.);
    further.add(3 * any_out, 5 * new_meld, 10 * two_outs, 15 * two_to_finish, spread / 80);
  }

  void spares(Features& out, Mask loose, const float* hits) const {
    int ranked[10], idle[10], cards = 0, idlers = 0, idle_points = 0, low = 0;
    float idle_wanted = 0, opening = 0;
    for (int rank = 12; rank >= 0; rank--)
      for (int card : Each{loose & ACES << rank}) {
        ranked[cards++] = card, low += value(card) <= 3, opening += guesses[card].opens;
        if (!hits[card]) idle[idlers++] = card, idle_points += value(card), idle_wanted += guesses[card].wants;
      }
    out.add(idlers / 3., idle_points / 15., idle_wanted, low / 2., opening / 2);
    for (int place : {0, 1}) place < idlers ? out.add(value(idle[place]) / 10., 3 * guesses[idle[place]].wants) : out.add(0, 0);
    for (int place : {4, 5}) place < cards ? out.add(value(ranked[place]) / 10., 8 * hits[ranked[place]]) : out.add(0, 0);
    for (int kept = 1, lowest = 0; kept <= 4; kept++) out.add(std::min(lowest += kept <= cards ? value(ranked[cards - kept]) : 0, 20) / 10.);
  }

  void exchanges(Features& out, Mask hand, Mask loose, int offered) const {
    float laid_off = 0, safest = 1, finishing = 0;
    for (int card : Each{completers(hand ^ loose) & unseen}) laid_off += guesses[card].loose * value(card);
    for (int card : Each{loose}) safest = std::min(safest, guesses[card].wants), finishing += guesses[card].finishes;
    out.add(laid_off / 2, loose ? 3 * safest : 0, 6 * finishing);
    if (offered == NO_CARD) return out.add(0, 0);
    out.add(15 * guesses[offered].finishes, count(completers(hand) & unseen & shapes.neighbours[offered]) / 2.);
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
