// The parts of the GURPS system and of Dice So Nice that the module meets.

import { Actor } from "./tokens.js";

export function gurpsSystem() {
  CONFIG.Dice.terms.d = class GurpsDie extends CONFIG.Dice.termTypes.Die {};
  // The system does this only for text that it can read as a command, such as [/hp -5] or [DX].
  Hooks.on("preCreateChatMessage", (message) => {
    message.content = message.content.replace(/\[([^\]]+)\]/g, '<span class="gurpslink">$1</span>');
  });

  /** Opens the Apply Damage dialog and returns at once. The actor is wounded, less their DR, only if the GM says so. */
  Actor.prototype.handleDamageDrop = function ({ damage, damageType, armorDivisor }) {
    const dialog = Object.assign(document.createElement("section"), { id: "apply-damage-dialog" });
    dialog.innerHTML = `<p>${damage} ${damageType}</p><button>Apply Injury</button><button>Close</button>`;
    const [apply, close] = dialog.querySelectorAll("button");
    close.onclick = () => {
      dialog.remove();
      Hooks.callAll("closeApplyDamageDialog", { actor: this });
    };
    apply.onclick = async () => {
      const injury = Math.max(0, damage - Math.floor(this.dr / armorDivisor));
      await this.update({ "system.HP.value": this.system.HP.value - injury });
      close.click();
    };
    document.body.append(dialog);
  };
}

/**
 * Version 5 hides a card until its dice land, and never answers for a card whose dice are not in the air.
 * It has no model for a die of any class but the registered one. A test can `hold` the dice, and `land` them.
 */
export function diceSoNice() {
  const inAir = new Set();
  const hasModel = (message) => message.rolls.every((roll) => roll.terms[0].class === CONFIG.Dice.terms.d.name);
  game.dice3d = {
    hold: false,
    land() {
      for (const id of inAir) {
        inAir.delete(id);
        const cards = (foundry.applications.detached ?? document).querySelectorAll(`[data-message-id="${id}"]`);
        for (const card of cards) card.hidden = !hasModel(game.messages.get(id));
        Hooks.callAll("diceSoNiceRollComplete", id);
      }
    },
    waitFor3DAnimationByMessageID: (id) =>
      new Promise((resolve) => Hooks.on("diceSoNiceRollComplete", (landed) => landed === id && resolve(true))),
  };
  Hooks.on("createChatMessage", (message) => {
    if (!message.rolls.length || !message.isContentVisible) return;
    inAir.add(message.id);
    if (!game.dice3d.hold) setTimeout(game.dice3d.land, 20);
  });
  Hooks.on("renderChatMessageHTML", (message, html) => {
    html.hidden = inAir.has(message.id);
  });
}
