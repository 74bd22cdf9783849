// Derives the draws as docs/records.md describes. It avoids WebCrypto, which needs TLS that a LAN lacks.

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Chance } from "../core/chance";

const RANGE = 2n ** 64n;

export const commitmentTo = (seed: string) => bytesToHex(sha256(hexToBytes(seed)));

export class Draws implements Chance {
  dice = 0;
  cards = 0;
  private readonly key: Uint8Array;

  constructor(seed: string, entropy: string[]) {
    const plain = hexToBytes(seed);
    this.key = entropy.some(Boolean) ? hmac(sha256, plain, utf8ToBytes(`entropy:${entropy.join()}`)) : plain;
  }

  roll(dice: number): number[] {
    return Array.from({ length: dice }, () => 1 + this.below(6, "die", this.dice++));
  }

  shuffle(cards: string[]): string[] {
    this.cards = cards.length;
    return this.shuffled("card", cards.toSorted());
  }

  /** Returns the chair that gets each seat. `chairs` must be in rising order. */
  seat(chairs: number[]): number[] {
    return this.shuffled("seat", chairs);
  }

  private shuffled<Item>(stream: string, items: Item[]): Item[] {
    const order = [...items];
    for (let last = order.length - 1; last > 0; last--) {
      const other = this.below(last + 1, stream, last);
      [order[last], order[other]] = [order[other] as Item, order[last] as Item];
    }
    return order;
  }

  private below(bound: number, stream: string, index: number): number {
    for (let attempt = 0; ; attempt++) {
      const hash = hmac(sha256, this.key, utf8ToBytes(`${stream}:${index}:${attempt}`));
      const drawn = BigInt(`0x${bytesToHex(hash.subarray(0, 8))}`);
      if (drawn < RANGE - (RANGE % BigInt(bound))) return Number(drawn % BigInt(bound));
    }
  }
}
