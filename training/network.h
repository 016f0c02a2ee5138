// Runs a network whose weights the caller owns, as bot/ai/network.py does.
#pragma once
#include <algorithm>
#include <vector>

constexpr int WIDEST = 192;

struct Features {
  alignas(32) float numbers[WIDEST];
  int size = 0;
  void add(auto... each) { ((numbers[size++] = each), ...); }
  void extend(const Features& more) { std::copy_n(more.numbers, more.size, numbers + size), size += more.size; }
};

struct Layer {
  int inputs, outputs;
  const float* rows;  // One for each input, and then the biases.

  const float* biases() const { return rows + inputs * outputs; }

  // Adds the weighted inputs to `start`. Most of them are zero, and cost nothing.
  void add(const float* start, const float* in, float* out) const {
    int active[WIDEST], size = 0;
    for (int input = 0; input < inputs; input++) active[size] = input, size += in[input] != 0;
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
