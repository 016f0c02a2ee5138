// A round in play, and a match of such rounds. There is no big gin.
#pragma once
#include <array>
#include <numeric>
#include <optional>

#include "cards.h"
#include "stakes.h"

// A move is a card to discard, KNOCKING plus a card, or one of the last two. To leave the upcard is to draw or pass.
constexpr int KNOCKING = 52, TAKE = 104, LEAVE = 105;
using Deck = std::array<int, 52>;

// A seat's cards, and what both players have seen it do.
struct Seat {
  Mask hand = 0, picked = 0, refused = 0, ever_taken = 0;
  std::vector<int> thrown;
  int thrown_before_pick = -1;
  int8_t offered[52] = {};  // For each upcard that it took or left, how many discards it had made by then.
};

struct Table {
  Rules rules;
  int scores[2], dealer, turn;
  Seat seats[2];
  std::vector<int> stock, pile;
  int passes = 0, just_taken = NO_CARD;
  std::optional<Result> result;

  // The deck is in the order of bot.game.Round.deal.
  Table(const Deck& deck, const Rules& agreed, const int before[2], int dealer)
      : rules(agreed), scores{before[0], before[1]}, dealer(dealer), turn(1 - dealer), stock(deck.rbegin(), deck.rend() - 21) {
    for (int dealt = 0; dealt < 20; dealt++) seats[(turn + dealt) % 2].hand |= bit(deck[dealt]);
    pile = {deck[20]};
    if (rules.by_upcard) rules.knock_limit = deck[20] % 13 ? value(deck[20]) : 0;
    rules.multiplier = rules.spades_double && deck[20] >= 39 ? 2 : 1;
  }

  Seat& me() { return seats[turn]; }
  const Seat& me() const { return seats[turn]; }
  const Seat& them() const { return seats[1 - turn]; }
  int draws_left() const { return stock.size() - rules.wall; }
  bool must_throw() const { return count(me().hand) == 11; }
  bool is_opening() const { return !must_throw() && them().thrown.empty(); }
  bool must_draw() const { return is_opening() && passes == 2; }
  Mask throwable() const { return just_taken == NO_CARD ? me().hand : me().hand ^ bit(just_taken); }

  Mask unseen() const {
    Mask cards = them().hand ^ them().picked;
    for (int card : stock) cards |= bit(card);
    return cards;
  }

  Result showdown(Mask hand) const {
    Mask loose = loose_cards(hand), melded = hand ^ loose, runs = in_runs(melded);
    int mine = points(loose);
    if (!mine) return {GIN, turn, deadwood(them().hand)};
    int theirs = defence(them().hand, runs, ACES * ranks_held_thrice(melded) & ~hand);
    return mine < theirs ? Result{KNOCK, turn, theirs - mine} : Result{UNDERCUT, 1 - turn, mine - theirs};
  }

  void play(int move) { move == TAKE ? take() : move == LEAVE ? leave() : throw_away(move % 52, move >= KNOCKING); }

 private:
  void take() {
    just_taken = pile.back();
    pile.pop_back();
    for (Mask* cards : {&me().hand, &me().picked, &me().ever_taken}) *cards |= bit(just_taken);
    me().offered[just_taken] = me().thrown_before_pick = me().thrown.size();
  }

  void leave() {
    me().refused |= bit(pile.back());
    me().offered[pile.back()] = me().thrown.size();
    if (is_opening() && passes < 2) {
      passes++, turn ^= 1;
    } else {
      me().hand |= bit(stock.back());
      stock.pop_back();
    }
  }

  void throw_away(int card, bool knocks) {
    me().hand ^= bit(card);
    if (knocks) {
      result = showdown(me().hand);
      return;
    }
    me().picked &= ~bit(card);
    me().thrown.push_back(card);
    pile.push_back(card);
    just_taken = NO_CARD, turn ^= 1;
    if (draws_left() <= 0 || me().thrown.size() + them().thrown.size() >= 200) result = {VOID, 0, 0};
  }
};

struct Player {
  virtual ~Player() = default;
  virtual void round_begins(const Table&, int /*seat*/) {}
  virtual bool takes(const Table&) = 0;
  virtual int throws(const Table&) = 0;
  virtual void round_over(const Table&, int /*seat*/) {}

  int choose(const Table& table) { return table.must_throw() ? throws(table) : !table.must_draw() && takes(table) ? TAKE : LEAVE; }
};

inline Result play_round(Table& table, Player* const players[2], std::vector<int>* moves = nullptr) {
  for (int seat : {0, 1}) players[seat]->round_begins(table, seat);
  while (!table.result) {
    int move = players[table.turn]->choose(table);
    if (moves) moves->push_back(move);
    table.play(move);
  }
  for (int seat : {0, 1}) players[seat]->round_over(table, seat);
  return *table.result;
}

inline Deck shuffled(auto& dice) {
  Deck deck;
  std::iota(deck.begin(), deck.end(), 0);
  std::ranges::shuffle(deck, dice);
  return deck;
}

// Returns the winner's seat. The seed decides the decks, whatever is played.
inline int play_match(Player* const players[2], const Rules& rules, uint64_t seed) {
  std::mt19937_64 deals(seed);
  int scores[2] = {0, 0}, dealer = deals() % 2;
  while (std::max(scores[0], scores[1]) < rules.target) {
    Table table(shuffled(deals), rules, scores, dealer);
    Result result = play_round(table, players);
    result.score(table.rules, scores);
    dealer ^= result.outcome != VOID;
  }
  return scores[1] > scores[0];
}
