// Roll20's chat. All that the script assumes of Roll20's page is here.

/** @type {string[]} */
export const outbox = [];

/**
 * Only the GM's token can read a hidden climb, and its results are whispered.
 * @param {{rendered: {roll20: string}}} result
 * @param {Climb} climb
 */
export function announce({ rendered }, climb) {
  outbox.push(climb.hidden ? `/w gm ${rendered.roll20}` : rendered.roll20);
}

const chatBox = () => /** @type {HTMLTextAreaElement | null} */ (document.querySelector("#textchat-input textarea"));

/** Posts what it can. Roll20 makes its chat box late and may replace it, so it is looked up each time. */
export function postToChat() {
  while (outbox.length) {
    const box = chatBox();
    const send = document.querySelector("#textchat-input button");
    if (!box || !(send instanceof HTMLElement)) return;
    const { value, selectionStart, selectionEnd } = box;
    const focused = document.activeElement?.shadowRoot?.activeElement ?? document.activeElement;
    box.value = outbox.shift() ?? "";
    send.click();
    const after = chatBox() ?? box;
    after.value = value;
    // Chromium 150 forgets a selection that is set while the box does not have the focus.
    after.focus({ preventScroll: true });
    after.setSelectionRange(selectionStart, selectionEnd);
    if (focused === box) continue;
    after.blur();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }
}
