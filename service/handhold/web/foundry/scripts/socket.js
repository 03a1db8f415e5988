// The module's channel, where Foundry's server says who sent a packet. `User#query` does not in Foundry 13.

const CHANNEL = "module.handhold";

/**
 * The server gives it to every tab of that user's, this one included, and to nobody else.
 * @type {(user: User.Stored, type: string, data: object) => void}
 */
export function send(user, type, data) {
  game.socket.emit(CHANNEL, { type, data }, { recipients: [user.id] });
}

/** @type {(type: string, handle: (data: any, sender: User.Stored) => unknown) => void} */
export function receive(type, handle) {
  game.socket.on(CHANNEL, (/** @type {{type?: string, data: object}} */ packet, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && packet?.type === type) handle(packet.data, sender);
  });
}
