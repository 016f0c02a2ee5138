// Runs a network whose weights the caller owns, as bot/ai/network.py does.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>
#ifdef __AVX__
#include <immintrin.h>
#endif

constexpr int WIDEST = 192;
using Lanes = float __attribute__((vector_size(64), aligned(4)));

struct Features {
  alignas(64) float numbers[WIDEST];
  int size = 0;
  void add(auto... each) { ((numbers[size++] = each), ...); }
  void extend(std::span<const float> more) { std::ranges::copy(more, numbers + size), size += more.size(); }
  const float* begin() const { return numbers; }
  const float* end() const { return numbers + size; }
};

// A bit for each of eight numbers.
inline unsigned nonzero(const float* numbers) {
#ifdef __AVX__
  return _mm256_movemask_ps(_mm256_cmp_ps(_mm256_loadu_ps(numbers), _mm256_setzero_ps(), _CMP_NEQ_OQ));
#else
  unsigned bits = 0;
  for (int each = 0; each < 8; each++) bits |= (numbers[each] != 0) << each;
  return bits;
#endif
}

// The places of a byte's bits.
using Places = int __attribute__((vector_size(32), aligned(4)));
static const struct PlacesOf {
  Places table[256] = {};
  PlacesOf() {
    for (int byte = 0; byte < 256; byte++)
      for (int place = 0, size = 0; place < 8; place++)
        if (byte >> place & 1) table[byte][size++] = place;
  }
  Places operator[](int byte) const { return table[byte]; }
} places_of;

struct Layer {
  int inputs, outputs;
  const float* rows;  // One for each input, and then the biases.

  const float* biases() const { return rows + inputs * outputs; }

  // Adds the weighted inputs to `start`. Most of them are zero, and cost nothing.
  void add(const float* start, const float* in, float* out) const {
    int active[WIDEST + 8], size = 0;
    for (int input = 0; input < inputs; input += 8) {
      unsigned lanes = nonzero(in + input) & ((1 << std::min(inputs - input, 8)) - 1);
      *(Places*)(active + size) = places_of[lanes] + input, size += std::popcount(lanes);
    }
    int first = 0;
    for (; outputs - first > 64; first += 96) add<6>(first, start, in, active, size, out);
    if (outputs - first > 32) add<4>(first, start, in, active, size, out), first += 64;
    if (first < outputs) add<2>(first, start, in, active, size, out);
  }

  // The same for every card, with so many of their inputs, and in place. There are at most 64 outputs.
  void add(const float* start, Features cards[52], int used) const {
    outputs > 48 ? add<4>(start, cards, used) : outputs > 32 ? add<3>(start, cards, used) : add<2>(start, cards, used);
  }

 private:
  // Sixteen sums to a vector register. The spare ones may read on into padding.
  template <int REGISTERS>
  void add(int first, const float* start, const float* in, const int* active, int size, float* out) const {
    Lanes sums[REGISTERS];
    for (int each = 0; each < REGISTERS; each++) sums[each] = ((const Lanes*)(start + first))[each];
    for (const int* input = active; input < active + size; input++)
      for (int each = 0; each < REGISTERS; each++)
        sums[each] += in[*input] * ((const Lanes*)(rows + *input * outputs + first))[each];
    for (int each = 0; each < REGISTERS; each++) ((Lanes*)(out + first))[each] = sums[each];
  }

  // Four cards share each reading of the weights.
  template <int REGISTERS>
  void add(const float* start, Features cards[52], int used) const {
    for (Features* four = cards; four < cards + 52; four += 4) {
      Lanes sums[4][REGISTERS];
      for (int card = 0; card < 4; card++)
        for (int each = 0; each < REGISTERS; each++) sums[card][each] = ((const Lanes*)start)[each];
      for (int input = 0; input < used; input++)
        for (int card = 0; card < 4; card++)
          for (int each = 0; each < REGISTERS; each++)
            sums[card][each] += four[card].numbers[input] * ((const Lanes*)(rows + input * outputs))[each];
      for (int card = 0; card < 4; card++)
        for (int each = 0; each < REGISTERS; each++) ((Lanes*)four[card].numbers)[each] = sums[card][each];
    }
  }
};

using Network = std::vector<Layer>;

// Runs a network on inputs that are much alike: the first layer pays only for what differs from the first ones.
class Batch {
  const Network& layers;
  Features anchor, anchor_sums;

 public:
  Batch(const Network& network) : layers(network) {}

  Features operator()(const Features& features) {
    Features in, out;
    if (!anchor.size) {
      anchor = features;
      layers[0].add(layers[0].biases(), features.numbers, anchor_sums.numbers);
    }
    for (int each = 0; each < layers[0].inputs; each++) in.numbers[each] = features.numbers[each] - anchor.numbers[each];
    layers[0].add(anchor_sums.numbers, in.numbers, out.numbers);
    for (size_t depth = 1; depth < layers.size(); depth++) {
      for (int each = 0; each < layers[depth].inputs; each++) in.numbers[each] = std::max(out.numbers[each], 0.f);
      layers[depth].add(layers[depth].biases(), in.numbers, out.numbers);
    }
    out.size = layers.back().outputs;
    return out;
  }
};

// Turns each card's features into its outputs. A network with inner layers is DECK_WIDTH wide.
constexpr int DECK_WIDTH = 48;
inline void over_deck(const Network& layers, Features cards[52]) {
  layers[0].add(layers[0].biases(), cards, layers[0].inputs);
  for (int card = 0; card < 52; card++)
    for (int each = 0; each < 64; each++) cards[card].numbers[each] = std::max(cards[card].numbers[each], 0.f);
  for (const Layer& layer : std::span(layers).subspan(1, layers.size() - 2)) {
    // Two empty places at each end of a suit stand for the neighbours that an ace or a king lacks.
    float signals[4][2 + 13 + 2][DECK_WIDTH] = {}, ranks[13][DECK_WIDTH] = {};
    Features deck = {}, start;
    for (int card = 0; card < 52; card++)
      for (int each = 0; each < DECK_WIDTH; each++) {
        float signal = signals[card / 13][2 + card % 13][each] = cards[card].numbers[each];
        ranks[card % 13][each] += signal, deck.numbers[each] += signal / 64;
      }
    for (int card = 0; card < 52; card++)
      for (int each = 0; each < DECK_WIDTH; each++) {
        auto* own = &signals[card / 13][2 + card % 13];
        cards[card].numbers[DECK_WIDTH + each] = (ranks[card % 13][each] - own[0][each]) / 2;
        cards[card].numbers[2 * DECK_WIDTH + each] = (own[-1][each] + own[1][each]) / 2;
        cards[card].numbers[3 * DECK_WIDTH + each] = (own[-2][each] + own[2][each]) / 2;
      }
    // The sum over the whole deck is the same for every card, and its rows come last.
    Layer{DECK_WIDTH, DECK_WIDTH, layer.rows + 4 * DECK_WIDTH * DECK_WIDTH}.add(layer.biases(), deck.numbers, start.numbers);
    layer.add(start.numbers, cards, 4 * DECK_WIDTH);
    for (int card = 0; card < 52; card++)
      for (int each = 0; each < DECK_WIDTH; each++)
        cards[card].numbers[each] = std::max(cards[card].numbers[each], 0.f) + signals[card / 13][2 + card % 13][each];
  }
  layers.back().add(layers.back().biases(), cards, layers.back().inputs);
}

// The networks that play together.
enum Name { OPPONENT, PLAY_ON, KNOCK_NOW };
struct Brain {
  Network networks[3];
};
