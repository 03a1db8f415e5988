// Tells Foundry's published types about the module's settings, flags and hooks, and about Dice So Nice.

import "fvtt-types";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "handhold.url": string;
    "handhold.gmToken": string;
    "handhold.playersTokens": Record<string, { id: string; token: string; boundTo: string }>;
    "handhold.climbs": KeptClimb[];
    // Foundry 14's, which the published types do not reach.
    "core.messageMode": string;
  }

  interface FlagConfig {
    ChatMessage: { handhold: { climb: { id: string; version: number } } };
  }

  interface RequiredModules {
    handhold: true;
  }

  interface ReadyGame {
    dice3d?: { waitFor3DAnimationByMessageID(id: string): Promise<boolean> };
  }

  namespace Hooks {
    interface HookConfig {
      "handhold.changed": () => void;
      // The GURPS system's.
      closeApplyDamageDialog: (dialog: object) => void;
    }
  }
}
