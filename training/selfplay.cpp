// Plays matches with the networks as they stand, and writes down what they should have said.
#include <optional>
#include <utility>

#include "inputs.h"

enum Name { OPPONENT, PLAY_ON, KNOCK_NOW };
Network networks[3];
std::vector<float> lessons[3];  // Rows of features, targets and, for a forecast, the worth of each ending.

constexpr float TRUST_IN_SEQUEL = 0.6;  // The λ of TD(λ).
constexpr float CURIOSITY = 0.003;      // Noise on each move's worth, so that close seconds get played.

void note(Name name, const Features& features, const auto&... rest) {
  auto& rows = lessons[name];
  rows.insert(rows.end(), features.numbers, features.numbers + features.size);
  (rows.insert(rows.end(), rest.begin(), rest.end()), ...);
}

// It has the choices of bot/ai/evaluation.py, but weighs every upcard, and adds no charges of its own.
struct Learner : Player {
  bool learns = true, knocks_at_once = false;

  struct Option {
    Throw move;
    PerEnding chances;
    float worth;
    std::optional<Features> features;  // Only where the round goes on.
  };
  struct Decision {
    PerEnding best;
    bool played_best;
    std::optional<Features> features;
  };
  std::vector<Decision> decisions;
  PerEnding stakes;

  bool takes(const Table& table, bool first_upcard) override {
    int upcard = table.pile.back();
    Mask hand = table.me().hand;
    if (has(table.me().ever_taken, upcard)) return false;
    Prospects prospects(table, table.unseen() | hand | bit(upcard), networks[OPPONENT]);
    std::vector<Option> options{forecast(PLAY_ON, table, prospects, hand, first_upcard ? upcard : NO_CARD)};
    options.push_back(std::ranges::max(throw_options(table, prospects, hand | bit(upcard), hand), {}, &Option::worth));
    options[1].features.reset();
    return decide(options, false) == 1;
  }

  Throw throws(const Table& table) override {
    Mask hand = table.me().hand;
    Prospects prospects(table, table.unseen() | hand, networks[OPPONENT]);
    auto options = throw_options(table, prospects, hand, table.throwable());
    // Now and then any card goes, so that the coach can put a price on a broken meld.
    bool blunders = learns && table.draws_left() > 0 && roll(0, 299) == 0;
    if (int card = roll(0, 51); blunders) {
      while (!has(table.throwable(), card)) card = roll(0, 51);
      options.push_back(forecast(PLAY_ON, table, prospects, hand ^ bit(card), card));
    }
    Throw move = options[decide(options, blunders)].move;
    if (learns) observe(table, prospects, options[0].move);
    return move;
  }

  void round_over(Result result, int seat) override {
    PerEnding target = certain(result, seat);
    for (; !decisions.empty(); decisions.pop_back()) {
      auto& [best, played_best, features] = decisions.back();
      if (features) note(PLAY_ON, *features, target, stakes);
      float trust = played_best ? TRUST_IN_SEQUEL : 0;
      for (int each = 0; each < ENDINGS; each++) target[each] = std::lerp(best[each], target[each], trust);
    }
  }

 private:
  static Option priced(const Table& table, Throw move, const PerEnding& chances) {
    return {move, chances, std::inner_product(chances.begin(), chances.end(), table.me().worth.begin(), 0.f)};
  }

  static Option forecast(Name name, const Table& table, const Prospects& prospects, Mask hand, int offered) {
    Features features = prospects.features(hand, offered), odds = networks[name](features);
    PerEnding chances;
    float top = *std::max_element(odds.numbers, odds.numbers + ENDINGS), total = 0;
    for (int each = 0; each < ENDINGS; each++) total += chances[each] = std::exp(odds.numbers[each] - top);
    for (float& chance : chances) chance /= total;
    Option option = priced(table, {offered, name == KNOCK_NOW}, chances);
    if (name == PLAY_ON) option.features = features;
    return option;
  }

  // The knock comes first, if there is one.
  std::vector<Option> throw_options(const Table& table, const Prospects& prospects, Mask hand, Mask choices) {
    std::vector<Option> options;
    int greedy = table.greedy_discard(hand, choices), least = deadwood(hand ^ bit(greedy));
    if (least <= table.rules.knock_limit) {
      options.push_back(forecast(KNOCK_NOW, table, prospects, hand ^ bit(greedy), greedy));
      if (!least || knocks_at_once) return options;
    }
    int most = std::max(least, deadwood(hand));
    for (int card : Each{choices})
      if (deadwood(hand ^ bit(card)) <= most)
        options.push_back(table.draws_left() > 0 ? forecast(PLAY_ON, table, prospects, hand ^ bit(card), card)
                                                 : priced(table, {card, false}, certain({VOID, 0, 0}, 0)));
    return options;
  }

  int decide(const std::vector<Option>& options, bool plays_last) {
    auto best = std::ranges::max_element(options, {}, &Option::worth);
    if (!learns) return best - options.begin();
    std::vector<float> blurred;
    float noise = roll(0, 9) ? CURIOSITY : 6 * CURIOSITY;
    for (auto& option : options) blurred.push_back(option.worth - noise * std::log(-std::log(uniform())));
    int chosen = plays_last ? options.size() - 1 : std::ranges::max_element(blurred) - blurred.begin();
    decisions.push_back({best->chances, options[chosen].worth > best->worth - CURIOSITY, options[chosen].features});
    return chosen;
  }

  // The hidden cards tell at once how a knock would have ended, and what the opponent holds.
  void observe(const Table& table, const Prospects& prospects, Throw first) {
    stakes = table.me().worth;
    if (Mask kept = table.me().hand ^ bit(first.card); first.knock)
      note(KNOCK_NOW, prospects.features(kept, first.card), certain(table.showdown(kept), table.turn), stakes);
    Mask theirs = table.them().hand, loose = loose_cards(theirs), ends = completers(theirs ^ loose) & ~theirs;
    int likely_discard = table.greedy_discard(theirs, theirs);
    card_features(table, (table.unseen() | table.me().hand) & dice() & dice() & dice() & dice() & dice(),
                  [&](int card, const Features& features) {
                    bool wants = !has(loose_cards(theirs | bit(card)), card);
                    note(OPPONENT, features, std::array{has(theirs, card), card == likely_discard, wants, has(ends, card)});
                  });
  }
};

struct Rivals {
  Baseline baseline;
  Patient patient;
  Learner itself, hasty;
  Player* all[4] = {&baseline, &patient, &itself, &hasty};
  Rivals() { hasty.learns = false, hasty.knocks_at_once = true; }
};

Rules house_rules() {
  auto either = [](int usual, int other) { return roll(0, 2) ? usual : other; };
  return {.target = roll(0, 7) ? either(100, roll(10, 250)) : 1,
          .knock_limit = either(10, either(roll(1, 9), 0)),
          .gin_bonus = either(roll(20, 30), roll(0, 100)),
          .undercut_bonus = either(roll(10, 30), roll(0, 100)),
          .undercut_penalty = either(0, either(roll(0, 30), roll(0, 100))),
          .wall = 2 * roll(0, 1)};
}

extern "C" {
void start(uint64_t seed) { dice.seed(seed); }

// The caller keeps the weights alive and changes them in place, with 32 spare numbers after the last row.
void add_layer(Name name, int inputs, int outputs, const float* rows) {
  networks[name].layers.push_back({inputs, outputs, rows});
}

// Plays against one of `Rivals`, half of the time by house rules.
void practise(int rival, int matches) {
  Rivals rivals;
  Learner learner;
  Player* players[2] = {&learner, rivals.all[rival]};
  while (matches--) roll(0, 1) ? play_match(players, {}) : play_match(players, house_rules(), roll(0, 3) == 0);
}

// The matches won in earnest against one of `Rivals`.
int spar(int rival, int matches) {
  Rivals rivals;
  Learner learner;
  learner.learns = rivals.itself.learns = false;
  Player* players[2] = {&learner, rivals.all[rival]};
  int won = 0;
  while (matches--) won += play_match(players, {}) == 0;
  return won;
}

// Moves the lessons so far into `out`, or with no `out` only counts their numbers.
int collect(Name name, float* out) {
  int size = lessons[name].size();
  if (out) std::ranges::copy(std::exchange(lessons[name], {}), out);
  return size;
}

// The features of a discard at Rules(wall=2), for comparison with the bot's.
void describe(Mask hand, Mask unseen, Mask picked, Mask refused, const int* thrown, int turns, int stock,
              int my_score, int their_score, int discard, float* out) {
  Table table;
  table.seats[0] = {.hand = hand, .worth = worth(table.rules, my_score, their_score)};
  table.seats[1] = {.hand = unseen | picked, .picked = picked, .refused = refused, .thrown = {thrown, thrown + turns}};
  table.stock.assign(stock, *Each{unseen});
  Features features = Prospects(table, unseen | hand, networks[OPPONENT]).features(hand ^ bit(discard), discard);
  std::copy_n(features.numbers, features.size, out);
}
}
