// Tells Foundry's published types about the module's settings and flags.

import "fvtt-types";
import type { Card } from "../../service/handhold/web/foundry/scripts/types.js";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "handhold.url": string;
    "handhold.gmToken": string;
    "handhold.playersTokens": Record<string, { id: string; token: string; boundTo: string }>;
    // Foundry 14's, which the published types do not reach.
    "core.messageMode": string;
  }

  interface FlagConfig {
    ChatMessage: { handhold: { card: Card } };
  }
}
