class Solution:
    def reverseList(self, head):
        done = None
        while head and head.next:
            done, head = ListNode(head.val, done), head.next
        return done
