// What simulator.py calls: practice, matches in earnest, and single rounds.
#include <memory>
#include <utility>

#include "learner.h"
#include "styles.h"

// As in simulator.py. The first STYLES are the ones that the judge is told of.
enum Rival { BASELINE, PATIENT, ITSELF, HASTY, EASY, HUNTER, DEFENSIVE, CARELESS, EARLIER, STEADY, RELEASED, NORMAL };
enum Shelf { LATEST, OF_RELEASE, OF_EARLIER, JUDGE };
constexpr int STYLES = EARLIER;

static Brain brains[4];
static Faults levels[2];
static Lessons lessons;

std::unique_ptr<Player> rival(Rival kind) {
  auto computer = [](Shelf shelf, Faults faults = {}) { return std::make_unique<Computer>(brains[shelf], faults); };
  switch (kind) {
    case BASELINE: return std::make_unique<Baseline>();
    case PATIENT: return std::make_unique<Patient>();
    case DEFENSIVE: return std::make_unique<Defensive>();
    case STEADY: return std::make_unique<Steady>();
    case ITSELF: return computer(LATEST);
    case RELEASED: return std::make_unique<Computer>(brains[OF_RELEASE], Faults{}, Charges{0.25, 0.5});
    case EARLIER: return computer(OF_EARLIER);
    case HASTY: return computer(LATEST, {.haste = 1e3, .greed = 0.6f * uniform()});
    case HUNTER: return computer(LATEST, {.haste = -10 - 20 * uniform()});
    case CARELESS: return computer(LATEST, {30 * uniform(), 5 * uniform(), 30 * uniform(), 0.4f * uniform(), 0.7f * uniform()});
    case EASY:
    case NORMAL: break;
  }
  return computer(LATEST, levels[kind == NORMAL]);
}

// A round after some moves. The layout is that of `_Position` in simulator.py.
struct Position {
  Rules rules;
  Deck deck;
  int dealer, scores[2], played, moves[408];

  Table table() const {
    Table table(deck, rules, scores, dealer);
    for (int each = 0; each < played; each++) table.play(moves[each]);
    return table;
  }
};

extern "C" {
void start(uint64_t seed, const Faults* easy_and_normal) {
  dice.seed(seed);
  std::copy_n(easy_and_normal, 2, levels);
}

// The caller keeps the weights alive and changes them in place, with spare numbers after the last row.
void add_layer(Shelf shelf, Name name, int inputs, int outputs, const float* rows) {
  brains[shelf].networks[name].push_back({inputs, outputs, rows});
}

// One match, for the networks that play or, once it has any, for the judge's.
void practise(Rival kind, const Rules* rules) {
  bool judges = !brains[JUDGE].networks[PLAY_ON].empty();
  auto opponent = rival(kind);
  Learner learner(brains[LATEST], *opponent, lessons, judges ? &brains[JUDGE] : nullptr, kind, judges * STYLES);
  Player* players[2] = {&learner, opponent.get()};
  play_match(players, *rules, dice());
}

// Moves the lessons so far into `out`, or with no `out` only counts their numbers.
int collect(int name, float* out) {
  int size = lessons[name].size();
  if (out) std::ranges::copy(lessons[name], out), lessons[name].clear();
  return size;
}

// How many of two matches on the same decks, one from each seat, the first player wins.
int play_pair(Rival one, Rival other, const Rules* rules, uint64_t seed) {
  auto first = rival(one), second = rival(other);
  Player *players[2] = {first.get(), second.get()}, *swapped[2] = {second.get(), first.get()};
  return !play_match(players, *rules, seed) + play_match(swapped, *rules, seed);
}

// Counts how rounds at 0 : 0 end for the dealer, when the computer plays itself.
void count_endings(const Rules* rules, int rounds, int* counts) {
  auto first = rival(ITSELF), second = rival(ITSELF);
  Player* players[2] = {first.get(), second.get()};
  for (int scores[2] = {0, 0}; rounds--;) {
    Table table(shuffled(dice), *rules, scores, 0);
    counts[ending_of(play_round(table, players), 0)]++;
  }
}

// Plays the round to its end, and adds the moves to the position. The seed decides the players' tempers.
void finish(Position* position, Rival one, Rival other, uint64_t seed) {
  dice.seed(seed);
  auto second = rival(other), first = rival(one);
  Player* players[2] = {first.get(), second.get()};
  Table table = position->table();
  std::vector<int> moves;
  play_round(table, players, &moves);
  for (int move : moves) position->moves[position->played++] = move;
}

// Marks each move of the position but those of the first seat that the computer would not have made.
void approve(const Position* position, bool* approved) {
  Computer computer(brains[LATEST]);
  Table table(position->deck, position->rules, position->scores, position->dealer);
  computer.round_begins(table, 0);
  for (int each = 0; each < position->played; table.play(position->moves[each++]))
    approved[each] = table.turn == 1 || computer.choose(table) == position->moves[each];
}

// The first seat's mean lead in points and chance of the match after a move, over so many orders of the stock.
void play_on(const Position* position, int move, Rival one, Rival other, uint64_t seed, int orders, double* out) {
  dice.seed(seed);
  auto second = rival(other), first = rival(one);
  Player* players[2] = {first.get(), second.get()};
  const Table start = position->table();
  for (int order = 0; order < orders; order++) {
    Table table = start;
    dice.seed(seed + 1 + order);
    std::ranges::shuffle(table.stock, dice);
    table.play(move);
    Result result = play_round(table, players);
    result.score(table.rules, table.scores);
    out[0] += double(result.lead(table.rules)) / orders;
    out[1] += match_chance(table.rules, table.scores, (table.dealer == 0) == (result.outcome == VOID)) / orders;
  }
}

// The features of a discard, after taking the upcard if need be, for comparison with the bot's.
void describe(const Position* position, int discard, float* out) {
  const Table table = position->table();
  Computer computer(brains[LATEST]);
  computer.round_begins(table, table.turn);
  Prospects prospects(table, computer.stakes, brains[LATEST].networks[OPPONENT]);
  Mask held = table.me().hand | (table.must_throw() ? 0 : bit(table.pile.back()));
  std::ranges::copy(prospects.features(held ^ bit(discard), discard), out);
}
}
