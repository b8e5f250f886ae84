"""The text that compressed rows refer to, in place of spelling it out.

NEVER CHANGE IT, not by one byte: stored rows could no longer be read. It need not keep up with
the events, since whatever it lacks is only stored at greater length.
"""

DICTIONARY = (
    # Events other than rolls
    b'"type":"harm.changed"},"type":"roll.voided"},"type":"roll.revealed"},"type":"note.added"}'
    b'"fact":{"cause":{"reach":{"visibility":"public"},"roll":""},"character":"","count":1,'
    b'"severity":"fatigue","fact":{"as_made":{"at":"","fact":{"request":{"awaited":[""],'
    b'"characters":[""],"day":null,"dc":12,"defence":null,"hide_dc":false,"id":"","label":null,'
    b'"purpose":null,"salt":"","target":null,"visibility":"blind"},"type":"request.opened"},'
    b'{"asked":[{"id":"'
    # Damage, wear, opposed and free rolls
    b'"result":{"dice":[{"count":1,"highest":true,"keep":1,"sides":6,"sign":1}],"dropped":[],'
    b'"formula":"","kind":"free","modifiers":[{"kind":"circumstance","label":"","value":1}],'
    b'"result":{"die":8,"die_after":8,"ends":"below_d4","kind":"wear","outcome":"holds",'
    b'"threshold":3,"track":{"id":"","track_name":"","wear_ends":"below_d4"},"kind":"damage",'
    b'"target":{"id":"","target_name":"","kind":"opposed","first":{"second":{"edge":"advantage",'
    b'"character":null,"character_name":null,"outcome":null,"edge":"disadvantage",'
    # What a hidden roll adds
    b'"},"reach":{"readers":[""],"visibility":"private"},"visibility":"secret"},"request":"'
    b'","opening":{"roll":{"at":"","roll":{"character":"","kind":"test","masked":true,'
    b'"visibility":"blind","voided":false},"salt":"","voided":false},"seal":"'
    # A test's entry
    b'{"at":"20Z","hash":"","id":"","name":"","next_commitment":"","roll":{"at":"20Z",'
    b'"character":"","character_name":"","critical":false,"dc":12,"edge":"plain","faces":[],'
    b'"id":"","kept":1,"kind":"test","label":null,"masked":false,"modifiers":[{"kind":"skill",'
    b'"label":"","value":2}],"naturals_decide":true,"outcome":"success","overruled":false,'
    b'"physical":false,"proof":{"commitment":""},"revealed":false,"seat":"","session":null,'
    b'"skill":"","total":1,"visibility":"public","voided":false},"seat":"","type":"roll.made"}'
    # A test's event
    b'{"at":"20Z","fact":{"next_commitment":"","roll":{"at":"20Z","character":{"id":"","name":""},'
    b'"id":"","label":"","proof":{"commitment":"","key":"","nonce":""},"reach":{"visibility":'
    b'"public"},"result":{"check":{"edge":"plain","faces":[],"kept":1,"modifiers":[{"kind":"skill",'
    b'"label":"","value":2}],"skill":"","total":1},"dc":12,"kind":"test","naturals_decide":true,'
    b'"outcome":"failure"},"seat":"","session":""},"type":"roll.made"},"format":1,"id":"","seat":"'
)
