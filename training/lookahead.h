// What a move leads to one turn later, with the hidden cards as they really lie.
#pragma once
#include "computer.h"

// Two moves that are tried in this way meet the same hand and the same draws, so most luck drops out of their difference.
struct Lookahead : Computer {
  explicit Lookahead(const Computer& player) : Computer(player) {}

  // The round's ending, or the option that the player likes best after their next pick-up.
  Option after(Table table, int move, Player& opponent) {
    const int seat = table.turn;
    throws_left = move == TAKE ? 2 : 1;  // Taking is judged with its discard.
    while (throws_left) {
      // The card that wasn't drawn goes to the bottom, so that each later turn has the same one.
      if (move == TAKE) std::ranges::rotate(table.stock, table.stock.end() - 1);
      table.play(move);
      if (table.result) return {move, PLAY_ON, certain(*table.result, seat)};
      move = table.turn == seat ? choose(table) : opponent.choose(table);
    }
    return best;
  }

 protected:
  int decide(const Table& table, Evaluation&, std::vector<Option>& options) override {
    auto& chosen = *std::ranges::max_element(options, {}, &Option::value);
    if (table.must_throw()) best = chosen, throws_left--;
    return chosen.move;
  }

 private:
  Option best;
  int throws_left = 0;
};
