# The competitive game's rulings and doubts, and what every game shares.
"Competitive karuta": {ja: 競技かるた, zh: 竞技歌牌}
"one against one": {ja: 一対一, zh: 一对一}
"Cards left": {ja: 残り枚数, zh: 剩余张数}
"Poem": {ja: 歌, zh: 和歌}
"Taken by": {ja: 取った人, zh: 取牌者}
"Faults": {ja: お手つき, zh: 误触}
"Sends": {ja: 送り札, zh: 送牌}
"Nobody": {ja: なし, zh: 无人}
"Confirm": {ja: 確定, zh: 确认}
"Does this round count?": {ja: この回は有効ですか？, zh: 本回合是否有效？}
"It counts": {ja: 有効, zh: 有效}
"Strike it out": {ja: 無効にする, zh: 作废}
"(0 to {most} for each of {values}{+only})": {ja: "（{values} それぞれ0～{most}{only}）", zh: "（{values} 各0至{most}{only}）"}
", with only one above 0": {ja: 、1以上は片方のみ, zh: ，只能有一方大于0}
"card {value}": {ja: "{value}番の札", zh: "第{value}号牌"}
"a card": {ja: 札, zh: 某张牌}
"left": {ja: 左, zh: 左}
"right": {ja: 右, zh: 右}
"caution": {ja: 注意, zh: 提醒}
"warning": {ja: 警告, zh: 警告}
"expulsion": {ja: 退場, zh: 罚退}
"poem": {ja: 歌, zh: 和歌}
"taker": {ja: 取った人, zh: 取牌者}
"faults": {ja: お手つき, zh: 误触}
"sends": {ja: 送り札, zh: 送牌}
"{name} is {value}, but must be from {low} to {high}":
  ja: "{name} が {value} ですが、{low}～{high} の範囲にしてください"
  zh: "{name} 为 {value}，但必须在 {low} 至 {high} 之间"

# Headlines
"{player} takes it.": {ja: "{player}の取り。", zh: "{player}取牌。"}
"{player} takes it, and {other} sends {count}.":
  ja: "{player}の取り。{other}が{count}枚送ります。"
  zh: "{player}取牌，{other}送{count}张。"
"Nobody takes a card.": {ja: "取りはありません。", zh: "无人取牌。"}
"Nobody takes a card, and {other} sends {count}.":
  ja: "取りはなく、{other}が{count}枚送ります。"
  zh: "无人取牌，{other}送{count}张。"
"This round does not count.": {ja: "この回は無効です。", zh: "本回合无效。"}

# The reading
"The reading stopped before its kimariji {kimariji}, so nothing counts.":
  ja: "決まり字「{kimariji}」の前で読みが止まったため、無効です。"
  zh: "咏唱在决胜字“{kimariji}”之前中断，本回合无效。"
"The reading was annulled, so nothing counts.":
  ja: "読みが取り消されたため、無効です。"
  zh: "咏唱已被取消，本回合无效。"
"Poem {poem} had been read already, so nothing counts.":
  ja: "{poem}番の歌はすでに読まれているため、無効です。"
  zh: "第{poem}首已经读过，本回合无效。"
"Poem {repeated} was read again, and its opening counts as poem {poem}.":
  ja: "{repeated}番の歌が再び読まれ、その読み出しは{poem}番の歌として扱います。"
  zh: "第{repeated}首被重读，其开头按第{poem}首处理。"
"The card is in neither territory.": {ja: "空札です。", zh: "这是空牌，双方阵中都没有这张牌。"}

# The take
"{player} touched the read card first.":
  ja: "{player}が先に出札に触れました。"
  zh: "{player}先触到出牌。"
"{player} touched the read card before {other}'s push had it wholly out.":
  ja: "{other}の札押しで出札が出きる前に、{player}が出札に触れました。"
  zh: "在{other}把出牌完全推出界之前，{player}已触到出牌。"
"{player} reached the read card only once it was wholly out.":
  ja: "{player}が触れたのは、出札が競技線の外に出きった後でした。"
  zh: "{player}触到时，出牌已完全出界。"
"{player} drove the read card wholly out through other cards.":
  ja: "{player}が札押しで出札を競技線の外に出しきりました。"
  zh: "{player}借其他牌把出牌完全推出界外。"
"{player}'s push did not send the read card wholly out.":
  ja: "{player}の札押しでは出札が出きりませんでした。"
  zh: "{player}推牌未能使出牌完全出界。"
"Both pushed the same way, and {player} made contact nearer the read card.":
  ja: "両者が同じ方向に札押しをし、{player}のほうが出札に近い札に触れました。"
  zh: "双方同向推牌，{player}的触点离出牌更近。"
"The pushes went different ways, and {player}'s sent the read card out.":
  ja: "札押しの方向が異なり、{player}の札押しで出札が出ました。"
  zh: "双方推牌方向不同，是{player}把出牌推出界外。"
"Both touched the read card together, so it goes to its owner, {player}.":
  ja: "同時（セイム）のため、出札のあった陣の{player}の取りです。"
  zh: "双方同时触到出牌，判归牌所在阵的{player}。"
"The two pushes cannot be separated, so the card goes to its owner, {player}.":
  ja: "両者の札押しに差がないため、出札のあった陣の{player}の取りです。"
  zh: "双方推牌难分先后，判归牌所在阵的{player}。"
"The read card was missing from the field, so it goes to its owner's opponent, {player}.":
  ja: "出札が紛失していたため、持ち主の相手である{player}の取りです。"
  zh: "出牌不在场上，判归持牌者的对手{player}。"
"The read card lay in the wrong territory, so it goes to its owner's opponent, {player}.":
  ja: "出札が違う陣に置かれていたため、持ち主の相手である{player}の取りです。"
  zh: "出牌放错了阵，判归持牌者的对手{player}。"
"Something from outside knocked the read card out, so it goes to its owner, {player}.":
  ja: "外からの力で出札が出たため、出札のあった陣の{player}の取りです。"
  zh: "出牌被外力撞出界，判归牌所在阵的{player}。"
"The card left the mat, and what followed suggests that {player} took it.":
  ja: "出札が場からなくなり、その後の様子から{player}の取りと見られます。"
  zh: "出牌已离场，从随后的情形看应是{player}取得。"

# Hands and interference
"{player}'s first take or fault makes the {hand} hand their playing hand.":
  ja: "最初の取りまたはお手つきにより、{player}の有効手は{hand}手です。"
  zh: "根据首次取牌或误触，{player}的有效手为{hand}手。"
"{player}'s playing hand was inside the boundary before the upper verse began.":
  ja: "上の句が読まれる前に、{player}の有効手が競技線を越えていました。"
  zh: "上句开始前，{player}的有效手已越过界线。"
"{player} obstructed the opponent.": {ja: "{player}が相手を妨害しました。", zh: "{player}妨碍了对手。"}
"{player} touched a card with the other hand, which is neither a take nor a fault.":
  ja: "{player}が有効手でない手で札に触れました。取りにもお手つきにもなりません。"
  zh: "{player}用非有效手触牌，既不算取牌也不算误触。"
"{player} touched the read card, or drove it out, with the other hand.":
  ja: "{player}が有効手でない手で出札に触れたか、出札を押し出しました。"
  zh: "{player}用非有效手触到或推出了出牌。"
"{player} moved the read card out with an arm, a sleeve or a knee.":
  ja: "{player}が腕・袖・膝で出札を出しました。"
  zh: "{player}用手臂、衣袖或膝盖把出牌碰出界外。"
"{other} interfered, so the card goes to {player}.":
  ja: "{other}の妨害により、{player}の取りです。"
  zh: "{other}构成妨碍，此牌判归{player}。"
"{player}'s other hand was inside the boundary at the onset: a caution.":
  ja: "読み始めに{player}の有効手でない手が競技線を越えていました：注意。"
  zh: "开读时{player}的非有效手在界线内：提醒。"
"{player} was out of the ready position: {sanction}.":
  ja: "{player}の構えが規程に反していました：{sanction}。"
  zh: "{player}的准备姿势不合规：{sanction}。"
"{player} moved a card without saying so, or too late: {sanction}.":
  ja: "{player}が通告なしに、または遅れて札を移動しました：{sanction}。"
  zh: "{player}未声明或过晚移动牌：{sanction}。"
"{player} swung or struck the mat too early in the memorising: {sanction}.":
  ja: "{player}が暗記時間中、認められる前に素振りをしたか畳を叩きました：{sanction}。"
  zh: "{player}在记忆时间内过早挥手练习或拍席：{sanction}。"
"{player} held up the reader without cause: {sanction}.":
  ja: "{player}が理由なく読みを待たせました：{sanction}。"
  zh: "{player}无故让读手等待：{sanction}。"
"{player} broke the rules of conduct: {sanction}.":
  ja: "{player}に礼節に反する行為がありました：{sanction}。"
  zh: "{player}违反行为规范：{sanction}。"

# Faults
"{player} touched a card in {side}'s territory, which did not hold the read card.":
  ja: "{player}が、出札のない{side}の陣の札に触れました（お手つき）。"
  zh: "{player}触到了{side}阵中的牌，而出牌不在该阵（误触）。"
"A card of {side}'s territory hit {player}'s moving hand while still inside.":
  ja: "{side}の陣の札が、競技線内で{player}の動いている手に当たりました。"
  zh: "{side}阵中的牌在界内碰到了{player}移动中的手。"
"{player} knocked {other}'s hand onto a card of {side}'s, and shares the fault.":
  ja: "{player}が{other}の手をはじいて{side}の陣の札に触れさせたため、共お手つきです。"
  zh: "{player}把{other}的手撞到{side}阵的牌上，双方共同误触。"
"{player} landed on {other}'s hand on a card of {side}'s, and shares the fault.":
  ja: "{side}の陣の札に触れている{other}の手に{player}の手が重なったため、共お手つきです。"
  zh: "{other}的手按在{side}阵的牌上时，{player}的手压了上去，双方共同误触。"
"{player}'s fault is void, because {other} interfered.":
  ja: "{other}の妨害により、{player}のお手つきは無効です。"
  zh: "因{other}构成妨碍，{player}的误触不计。"
"Faults are void when the read card is missing or in the wrong territory.":
  ja: "出札が紛失しているか違う陣にあるとき、お手つきは無効です。"
  zh: "出牌缺失或放错阵时，误触不计。"
"Faults are void when a poem is read a second time.":
  ja: "同じ歌が二度読まれたとき、お手つきは無効です。"
  zh: "同一首被重读时，误触不计。"
"By house rule, faults are void when the read card is knocked out.":
  ja: "ローカルルールにより、出札が外からの力で出たときのお手つきは無効です。"
  zh: "按自定规则，出牌被外力撞出时误触不计。"

# Sends and the end
"{player} sends {count}.":
  ja: "{player}が{count}枚送ります。"
  zh: "{player}送{count}张。"
"What each owes the other cancels out.": {ja: "互いの送り札は相殺されます。", zh: "双方应送的牌相互抵消。"}
"{player} may send {owed}, but holds only {count}.":
  ja: "{player}は{owed}枚送れますが、持ち札は{count}枚だけです。"
  zh: "{player}可送{owed}张，但只剩{count}张。"
"{player} sent {count} of {owed}. The rest lapses.":
  ja: "{player}は{owed}枚のうち{count}枚を送りました。残りを送る権利はなくなります。"
  zh: "{player}应送{owed}张，实送{count}张，其余作废。"
"{player} sent {count} with a right to {owed}. Unchallenged, that stands.":
  ja: "{player}は{owed}枚送れるところを{count}枚送りました。異議がなかったため有効です。"
  zh: "{player}可送{owed}张，却送了{count}张。因无异议，送牌有效。"
"A card that {player} sent without the right went back in time.":
  ja: "{player}が誤って送った札は、時間内に戻されました。"
  zh: "{player}误送的牌已及时退回。"
"{player} may not exchange a card once it has left the hand.":
  ja: "{player}は、手を離した送り札を変更できません。"
  zh: "{player}送出的牌一旦离手便不能更换。"
"The players settled it as {player}'s take, and play goes on from there.":
  ja: "選手間では{player}の取りとされ、そのまま続行しています。"
  zh: "选手商定为{player}取牌，比赛据此继续。"
"The cards sent earlier were not named, so the read card is taken not to be one of them.":
  ja: "それまでの送り札が不明のため、出札は送られた札ではないものとします。"
  zh: "此前送的牌未注明，故视出牌不在其中。"
"{player} has no cards left, and wins.":
  ja: "{player}の持ち札がなくなり、{player}の勝ちです。"
  zh: "{player}的牌已清空，获胜。"
"{other} was expelled, so {player} wins.":
  ja: "{other}の退場により、{player}の勝ちです。"
  zh: "{other}被罚退，{player}获胜。"
"Readings after the end of the match, which were not judged: {count}.":
  ja: "試合終了後の読み{count}首は判定していません。"
  zh: "比赛结束后的{count}首未作判定。"
"Not seen at the deal, and counted from the start now that they have been: {poems}.":
  ja: "開始時には見えず、後で見つかったため最初から数に入れた札：{poems}。"
  zh: "开局时未看到、后来看到后从开局起计入的牌：{poems}。"
"A person decided the {what}.": {ja: "「{what}」は人が判定しました。", zh: "“{what}”由人工裁定。"}

# Doubts
"The poem is uncertain ({percent}%).":
  ja: "読まれた歌が不確かです（{percent}%）。"
  zh: "无法确定读的是哪一首（{percent}%）。"
"The poem is uncertain ({percent}%). It may have been {poems}.":
  ja: "読まれた歌が不確かです（{percent}%）。{poems}番かもしれません。"
  zh: "无法确定读的是哪一首（{percent}%），也可能是第{poems}首。"
"{player} may or may not have touched {+card} ({percent}%).":
  ja: "{player}が{card}に触れたかどうか不確かです（{percent}%）。"
  zh: "无法确定{player}是否触到{card}（{percent}%）。"
"{player} may or may not have pushed {+card} ({percent}%).":
  ja: "{player}が{card}を押したかどうか不確かです（{percent}%）。"
  zh: "无法确定{player}是否推动了{card}（{percent}%）。"
"It is uncertain whether {+card} went wholly out ({percent}%).":
  ja: "{card}が出きったかどうか不確かです（{percent}%）。"
  zh: "无法确定{card}是否完全出界（{percent}%）。"
"{player}'s hand may or may not have been over the line at the onset ({percent}%).":
  ja: "読み始めに{player}の手が競技線を越えていたかどうか不確かです（{percent}%）。"
  zh: "无法确定开读时{player}的手是否越线（{percent}%）。"
"{player}'s hand may or may not have caused the opponent's touch ({percent}%).":
  ja: "相手が札に触れたのが{player}の手のせいかどうか不確かです（{percent}%）。"
  zh: "无法确定对手触牌是否由{player}的手造成（{percent}%）。"
"It is uncertain whether {+card} hit {player}'s hand ({percent}%).":
  ja: "{card}が{player}の手に当たったかどうか不確かです（{percent}%）。"
  zh: "无法确定{card}是否碰到{player}的手（{percent}%）。"
"{player} may or may not have obstructed the opponent ({percent}%).":
  ja: "{player}が相手を妨害したかどうか不確かです（{percent}%）。"
  zh: "无法确定{player}是否妨碍了对手（{percent}%）。"
"The hand taken for {player}'s ({percent}%) may have been {other}'s.":
  ja: "{player}の手（{percent}%）と判定しましたが、{other}の手かもしれません。"
  zh: "判为{player}的那只手（{percent}%）也可能是{other}的。"
"{player} may have used the other hand ({percent}% for the one named).":
  ja: "{player}は反対の手を使ったかもしれません（判定した手である確率は{percent}%）。"
  zh: "{player}可能用了另一只手（所判那只手的概率为{percent}%）。"
"It is not yet clear which is {player}'s playing hand. Declare it.":
  ja: "{player}の有効手がまだ分かりません。指定してください。"
  zh: "尚不清楚{player}的有效手是哪只，请指定。"
"The contacts are {gap_ms} ms apart, give or take {plus_minus_ms}: too close to be sure.":
  ja: "接触の差は{gap_ms}ミリ秒（誤差±{plus_minus_ms}）で、僅差のため断定できません。"
  zh: "两次触牌相差{gap_ms}毫秒（误差±{plus_minus_ms}），太接近，无法确定。"
"{player} reached {+card} too near the moment it went out to tell which came first.":
  ja: "{player}が{card}に触れたのと札が出きったのがほぼ同時で、どちらが先か分かりません。"
  zh: "{player}触到{card}与其出界几乎同时，难分先后。"
"{player}'s hand reached the pushed cards in time, and may have touched the read card.":
  ja: "押された札に{player}の手が間に合っており、出札に触れた可能性があります。"
  zh: "{player}的手及时碰到了被推动的牌，可能也碰到了出牌。"
"Both pushed, and the picture does not show whose push counts.":
  ja: "両者が札押しをしており、どちらが有効か映像では分かりません。"
  zh: "双方都推了牌，画面无法显示谁的有效。"
"{player}'s hand may have been inside at the onset, which is timed to {plus_minus_ms} ms.":
  ja: "読み始め（誤差±{plus_minus_ms}ミリ秒）に{player}の手が競技線を越えていたかもしれません。"
  zh: "开读时（误差±{plus_minus_ms}毫秒）{player}的手可能已在界内。"
"{player} touched {+card}, which was not known to be on the field.":
  ja: "{player}が、場にないはずの{card}に触れました。"
  zh: "{player}触到了本不应在场上的{card}。"
"The field had not been seen when this poem was read.":
  ja: "この歌が読まれた時点では、場がまだ見えていませんでした。"
  zh: "读这一首时尚未看到场地。"
"The read card is put on {side}'s side, which held no cards.":
  ja: "出札は{side}の陣とされていますが、その陣に札はありませんでした。"
  zh: "出牌被记在{side}阵，但该阵已没有牌。"
"The card was on the field, but nobody was seen to take it.":
  ja: "出札は場にありましたが、取った人を確認できませんでした。"
  zh: "出牌在场上，但未看到有人取牌。"
"The read card was still on the mat afterwards. Was the poem another?":
  ja: "出札がその後も場に残っていました。別の歌だったかもしれません。"
  zh: "出牌事后仍在场上。读的是否是另一首？"
"Cards that were not read left the mat: {poems}.":
  ja: "読まれていない札が場からなくなりました：{poems}番。"
  zh: "未读到的牌离开了场地：第{poems}号。"
"Cards that had not been seen before are on the mat: {poems}.":
  ja: "それまでなかった札が場にあります：{poems}番。"
  zh: "场上出现了此前未见的牌：第{poems}号。"
"The field held {count} cards afterwards, where {expected} were expected.":
  ja: "その後の場の札は{expected}枚のはずですが、{count}枚でした。"
  zh: "事后场上应有{expected}张牌，实际为{count}张。"
"This card vanished from {side}'s side earlier. If it was lost, {other} takes it.":
  ja: "この札は先に{side}の陣からなくなっています。紛失なら{other}の取りです。"
  zh: "此牌先前已从{side}阵消失。若属遗失，则判归{other}。"
"The card was ruled dead, but was seen on the mat later.":
  ja: "空札と判定しましたが、後でその札が場に見つかりました。"
  zh: "此牌被判为空牌，但后来出现在场上。"
"{player} sent {count}, more than anything seen accounts for. Was a touch missed?":
  ja: "{player}が{count}枚送りましたが、見えた範囲では説明がつきません。接触を見落としたかもしれません。"
  zh: "{player}送了{count}张，多于所见情形应送之数。是否漏看了触牌？"
"The players settled the round as if a faint touch had gone the other way.":
  ja: "かすかな接触について、選手は判定と逆の扱いをしています。"
  zh: "对一次轻微触牌，选手的处理与判定相反。"

# Points on which the regulations are silent
"Both interfered. The round is judged as if neither had.":
  ja: "両者に妨害がありました。どちらにもなかったものとして判定します。"
  zh: "双方都有妨碍，按双方均无妨碍判定。"
"{player}'s other hand met the read card only after the playing hand had.":
  ja: "{player}の有効手でない手が出札に触れたのは、有効手の後でした。"
  zh: "{player}的非有效手是在有效手之后才触到出牌的。"
"The read card was pushed into the other territory, which is counted as out.":
  ja: "出札が反対の陣へ押し出されました。出きったものとして扱います。"
  zh: "出牌被推入另一方阵中，按出界处理。"
"There was a fault in a round that an outside force decided.":
  ja: "外からの力で決まった回に、お手つきがありました。"
  zh: "由外力决定的回合中出现了误触。"
"{player}'s only card is missing. There is no win until it is found or read.":
  ja: "{player}の最後の1枚が紛失しています。見つかるか読まれるまで勝敗は決まりません。"
  zh: "{player}仅剩的一张牌缺失，找到或读到之前不判胜负。"
"An arm, a sleeve or a knee moved the read card out.":
  ja: "腕・袖・膝で出札が出ました。"
  zh: "出牌被手臂、衣袖或膝盖碰出界外。"
"{player} touched {+card}, which lay in the wrong territory. It counts as it lay.":
  ja: "{player}が、違う陣に置かれていた{card}に触れました。置かれていた陣の札として扱います。"
  zh: "{player}触到了放错阵的{card}，按其实际位置处理。"
"{side}'s side is empty only because {other} made no send. Ask the players who won.":
  ja: "{side}の陣が空なのは、{other}が札を送らなかったためです。勝敗を選手に確認してください。"
  zh: "{side}阵清空只是因为{other}没有送牌。请向选手确认胜负。"
"{player} takes it and sends {count}.":
  ja: "{player}の取りで、{count}枚送ります。"
  zh: "{player}取牌并送{count}张。"
"The last send was not made. It would have left {player} with no cards, so {player} wins.":
  ja: "最後の送り札は送られていません。送っていれば{player}の札がなくなるため、{player}の勝ちです。"
  zh: "最后的送牌没有送出。若已送出，{player}就没有牌了，因此{player}获胜。"
"{player} did not make the send that would have won the match. Ask the players who won.":
  ja: "{player}は、送れば勝ちになる札を送っていません。勝敗を選手に確認してください。"
  zh: "{player}没有送出本可获胜的那张牌。请向选手确认胜负。"
"This card was hidden. It is taken to be {side}'s, but it may be {other}'s.":
  ja: "この札は隠れていました。{side}陣にあるものとしましたが、{other}陣かもしれません。"
  zh: "这张牌被遮住了。暂按在{side}阵处理，但也可能在{other}阵。"
