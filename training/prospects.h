// A hand and the table around it, as in bot/ai/prospects.py. tests/ai checks that they agree.
#pragma once
#include "opponent.h"

class Prospects {
  Mask unseen;
  int limit, upcard;
  const Reading reading;
  const Guess* guesses = reading.guesses;
  float draws[52];
  Features around, threats, hazards;

 public:
  Prospects(const Table& table, const Stakes& stakes, const Network& network)
      : unseen(table.unseen()), limit(table.rules.knock_limit), upcard(table.must_throw() ? NO_CARD : table.pile.back()),
        reading(table, stakes, network), around(habit_features(table.them())), threats(pace_features(table)) {
    Mask theirs = unseen | table.them().picked;
    float in_stock = 0, in_hand = 0, loose = 0, loose_points = 0, wanted = 0, finishing = 0;
    for (int card : Each{unseen}) in_stock += 1 - guesses[card].holds, in_hand += guesses[card].holds * value(card);
    for (int card : Each{unseen}) draws[card] = (1 - guesses[card].holds) / in_stock;
    around.extend(stake_features(table, stakes));
    int left = table.draws_left();
    around.add(std::max(8 - left, 0) / 8., left % 2 / std::max<double>(left, 1), limit / 10., in_hand / 50);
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
    Features close, further, gifts;
    standing(out, hand, loose);
    next_draw(out, close, further, gifts, hand, loose, hits);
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
    for (float chance : reading.progress) out.add(2 * chance);
    out.extend(gifts);
    showing(out, hand, loose);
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

  void showing(Features& out, Mask hand, Mask loose) const {
    if (upcard == NO_CARD || !has(hand, upcard)) return out.add(0, 0, 0);
    float soon = 0;
    for (int card : Each{completers(hand) & unseen & shapes.neighbours[upcard]}) soon += guesses[card].soon;
    out.add(1, has(loose, upcard), 5 * soon);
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

  void next_draw(Features& out, Features& close, Features& further, Features& gifts, Mask hand, Mask loose, float* hits) const {
    int total = points(loose), highest = highest_value(loose);
    Mask outs = completers(hand);
    float mean = 0, melds = 0, knock = 0, low = 0, gin = 0, near_gin = 0, gift = 0, gift_of_gin = 0;
    float last_card = 0, gift_of_knock = 0, to_come = 0, gin_outs = 0;
    float any_out = 0, new_meld = 0, two_outs = 0, two_to_finish = 0, spread = 0;
    float soon_saved = 0, soon_melded = 0, soon_knock = 0, soon_gin = 0;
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
        float soon = guesses[card].soon;
        soon_saved += soon * (total - left), soon_melded += soon * (count(loose) - kept);
        soon_knock += soon * (left <= limit), soon_gin += soon * (left == 0);
      }
      mean += chance * (total - left);
      knock += chance * (left <= limit);
      low += chance * (left <= 4);
      gin += chance * (left == 0);
    }
    out.add(mean / 5, 2 * melds, 2 * knock, 2 * low, 6 * gin, 4 * near_gin, gift / 2, 6 * gift_of_gin);
    close.add(4 * last_card, 4 * gift_of_knock, to_come, gin_outs / 4, std::clamp(total - limit, 0, 10) / 5.);
    further.add(3 * any_out, 5 * new_meld, 10 * two_outs, 15 * two_to_finish, spread / 80);
    gifts.add(soon_saved / 5, soon_melded, 3 * soon_knock, 4 * soon_gin);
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
