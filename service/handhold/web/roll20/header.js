// ==UserScript==
// @name         Handhold for Roll20
// @namespace    __HANDHOLD_URL__/
// @version      __HANDHOLD_VERSION__
// @description  Plays the climbs of __HANDHOLD_URL__ in Roll20, and posts the results to chat.
// @match        https://app.roll20.net/editor
// @match        https://app.roll20.net/editor/
// @match        https://app.roll20.net/editor?*
// @match        https://app.roll20.net/editor/?*
// @connect      __HANDHOLD_HOST__
// @grant        GM_xmlhttpRequest
// @grant        GM_getValue
// @grant        GM_setValue
// @noframes
// @updateURL    __HANDHOLD_URL__/roll20/handhold.user.js
// @downloadURL  __HANDHOLD_URL__/roll20/handhold.user.js
// ==/UserScript==

// Roll20's own Mod scripts cannot make HTTP requests, so this runs in a player's browser.
// Longer paths under /editor/ are pop-out windows, which need no panel of their own.
// A userscript is one file, so the service joins this header and the modules that follow it.
