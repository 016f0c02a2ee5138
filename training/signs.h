// The opponent's play in numbers, as in bot/ai/signs.py. tests/ai checks that they agree.
#pragma once
#include "network.h"
#include "table.h"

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

inline Features stake_features(const Table& table, const Stakes& stakes) {
  Features out;
  for (int ending : {1, 5, 7, 10, 14, 18, 20, 23}) out.add(3 * stakes.worth[ending]);
  out.add(table.draws_left() / 30.);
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

// For each card, whether and when the opponent threw it, threw it for an upcard, left it lying, and took it.
struct Stories {
  float of[52][12] = {};

  Stories(const Seat& them) {
    const int turns = them.thrown.size();
    auto tell = [&](int card, int place, auto... numbers) { ((of[card][place++] = numbers), ...); };
    auto faded = [](float rate, int age) { return __builtin_powif(rate, age); };
    for (int turn = 0; turn < turns; turn++)
      tell(them.thrown[turn], 0, 1, faded(.5, turns - 1 - turn), faded(.85, turns - 1 - turn), faded(.7, turn));
    for (int card : Each{them.refused}) tell(card, 5, 1, faded(.5, turns - them.offered[card]), faded(.85, turns - them.offered[card]));
    for (int card : Each{them.ever_taken}) {
      int turn = them.offered[card];
      tell(them.thrown[turn], 4, 1);
      tell(card, 8, 1, faded(.6, turns - 1 - turn), value(them.thrown[turn]) / 10., faded(.7, turn));
    }
  }
};

// How far a value is above their discards: the recent ones, all of them, and the last.
inline std::array<float, 3> excess(const Seat& them, int above) {
  float recent = 0, all = 0, last = 0;
  for (int card : them.thrown) {
    int over = above - value(card);
    recent = 0.6f * recent + std::max(over, 0), all += std::max(over, 0), last = std::clamp(over, -3, 3);
  }
  return {recent / 8, all / 20, last / 3};
}

inline void card_features(const Table& table, const Stakes& stakes, Features rows[52]) {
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
  const Features habits = habit_features(them), at_stake = stake_features(table, stakes);
  const Stories stories(them);
  const Mask unseen = table.unseen(), shown = table.me().ever_taken;
  std::array<float, 3> excesses[11];
  for (int above = 1; above <= 10; above++) excesses[above] = excess(them, above);
  for (int card = 0; card < 52; card++) {
    Features& out = rows[card];
    auto add_kin = [&](Mask sign) {
      out.add(count(sign & shapes.same_rank[card]), count(sign & shapes.next_to[card]), count(sign & shapes.one_apart[card]));
    };
    out.size = 0;
    out.extend(habits);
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
    for (Mask sign : {early, last, shown}) add_kin(sign);
    out.add(unspurned, suspicion.belongs[card], suspicion.lengthens[card], std::max(4 - value(card), 0) / 2.);
    out.add(std::min(up_to[value(card) - 1], 8) / 4.);
    out.extend(stories.of[card]);
    out.add(has(table.me().hand & ~shown, card), has(shown, card), has(unseen, card), card % 13 / 12., card % 13 == 12);
    out.extend(excesses[value(card)]);
    out.extend(at_stake);
  }
}
