// Runs a network whose weights the caller owns, as bot/ai/network.py does.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <vector>
#ifdef __AVX__
#include <immintrin.h>
#endif

constexpr int WIDEST = 192;

struct Features {
  alignas(32) float numbers[WIDEST];
  int size = 0;
  void add(auto... each) { ((numbers[size++] = each), ...); }
  void extend(const Features& more) { std::copy_n(more.numbers, more.size, numbers + size), size += more.size; }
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
    for (; outputs - first > 32; first += 64) add<8>(first, start, in, active, size, out);
    for (; outputs - first > 8; first += 32) add<4>(first, start, in, active, size, out);
    if (first < outputs) add<1>(first, start, in, active, size, out);
  }

 private:
  // Eight sums to a vector register. The spare ones may read on into padding.
  template <int REGISTERS>
  void add(int first, const float* start, const float* in, const int* active, int size, float* out) const {
    using Lanes = float __attribute__((vector_size(32), aligned(4)));
    Lanes sums[REGISTERS];
    for (int each = 0; each < REGISTERS; each++) sums[each] = ((const Lanes*)(start + first))[each];
    for (const int* input = active; input < active + size; input++)
      for (int each = 0; each < REGISTERS; each++)
        sums[each] += in[*input] * ((const Lanes*)(rows + *input * outputs + first))[each];
    for (int each = 0; each < REGISTERS; each++) ((Lanes*)(out + first))[each] = sums[each];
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

// The networks that play together.
enum Name { OPPONENT, PLAY_ON, KNOCK_NOW };
struct Brain {
  Network networks[3];
};
